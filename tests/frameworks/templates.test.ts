import { assert } from "../support/assert.ts";
import { edgesOf } from "./markup.ts";
import { assertUpdatesEqualCold } from "./support.ts";

const LODGE = {
  "lodge/models.py": `
class Guest:
    def __init__(self, name):
        self.name = name
    def greeting(self):
        return "hello"
class Room:
    def greeting(self):
        return "room"
    def guests(self) -> list[Guest]:
        return []
`,
  "lodge/urls.py": `
from django.urls import path
from lodge import views
urlpatterns = [path("rooms/", views.room, name="room"), path("book/", views.book, name="book")]
`,
  "lodge/views.py": `
from django.shortcuts import render
from lodge.models import Guest, Room
def room(request):
    context = {"place": Room()}
    context["host"] = Guest("Ann")
    return render(request, "lodge/room.html", context)
def book(request):
    pass
`,
  "lodge/templatetags/extra.py": `
from django import template
register = template.Library()
@register.filter(name="loud")
def shout(text):
    return text
@register.simple_tag
def motto():
    return ""
`,
  "lodge/templates/lodge/room.html": `{% extends "base.html" %}
{# {{ place.guests }} #}
{% for place in place.guests %}{% include "lodge/card.html" with who=place %}{% endfor %}
{{ place.greeting|loud }} {% motto %}
<a href="{% url 'room' %}">again</a><form method="post" action="{% url "book" %}"></form>
`,
  "lodge/templates/lodge/card.html": "{{ who.greeting }}",
  "lodge/templates/base.html": "{{ host.name }}",
};

Deno.test("a Django template uses what its view passes, through loops, includes and its base", async () => {
  assert.deepEqual(await edgesOf(LODGE), [
    "base.html read name -> Guest.name",
    "card.html call greeting -> Guest.greeting",
    "room call lodge -> room.html",
    "room.html call base -> base.html",
    "room.html call book -> book",
    "room.html call greeting -> Room.greeting",
    "room.html call guests -> Room.guests",
    "room.html call lodge -> card.html",
    "room.html call loud -> shout",
    "room.html call motto -> motto",
    "room.html link room -> room",
  ]);
});

Deno.test("an updated index equals a cold one when a context, an include or a template changes", async () => {
  const edit = (path, from, to) => ({ [path]: LODGE[path].replace(from, to) });
  await assertUpdatesEqualCold(LODGE, [
    edit("lodge/views.py", '"place": Room()', '"place": Guest("Bo")'),
    edit("lodge/views.py", 'Guest("Ann")', "Room()"),
    edit("lodge/templates/lodge/room.html", "who=place", "who=host"),
    { "lodge/templates/lodge/card.html": "{{ who.guests }}" },
    edit("lodge/templatetags/extra.py", "loud", "quiet"),
    edit("lodge/views.py", "lodge/room.html", "lodge/card.html"),
    { "lodge/templates/lodge/card.html": null },
    { "lodge/templates/lodge/card.html": "{{ place.guests }}" },
    edit("lodge/models.py", "def guests", "def lodgers"),
  ]);
});

Deno.test("a name that fits two templates, and a template that nothing renders, make no edge", async () => {
  const edges = await edgesOf({
    "app.py": 'class Room:\n    def size(self): ...\ndef show():\n    return render("page.html", room=Room())\n',
    "a/templates/page.html": "{{ room.size }}",
    "b/templates/page.html": "{{ room.size }}",
  });
  assert.deepEqual(edges, []);
});

Deno.test("a variable of unknown type is matched to the type of its name, as a guess", async () => {
  const edges = await edgesOf({
    "app.py": 'class Room:\n    def size(self): ...\ndef show(x):\n    return my_wrapper("page.html", room=x)\n',
    "templates/page.html": '{% from "forms.html" import field %}{{ field(room.size) }}',
    "templates/forms.html": "{% macro field(room) %}{{ room }}{% endmacro %}",
  });
  assert.deepEqual(edges, [
    "page.html call field -> field",
    "page.html call size -> Room.size?",
    "page.html import field -> field",
    "page.html import forms -> forms.html",
    "show call page -> page.html",
  ]);
});

Deno.test("a class-based view passes its model", async () => {
  const edges = await edgesOf({
    "views.py": `from django.views.generic import ListView
class Cask:
    def age(self): ...
class Casks(ListView):
    model = Cask
    template_name = "casks.html"
`,
    "templates/casks.html": "{% for one in object_list %}{{ one.age }}{% endfor %}",
  });
  assert.deepEqual(edges, ["Casks.template_name call casks -> casks.html", "casks.html call age -> Cask.age"]);
});

Deno.test("an Angular template uses its component, and the components and pipes that it names", async () => {
  const edges = await edgesOf({
    "bell.ts": `import { Component, Input, Pipe } from "@angular/core";
export class Peal { length = 1; }
@Component({ selector: "app-rope", template: \`<i (click)="pull()"></i>\` })
export class Rope { @Input() slack = 0; pull() {} }
@Pipe({ name: "loud" })
export class Loud { transform() {} }
@Component({ selector: "app-bell", templateUrl: "./bell.html" })
export class Bell { peals: Peal[] = []; peal = 0; open = false; ring() {} }
`,
    "extra.py": "from django.template import Library\nregister = Library()\n@register.filter\ndef loud(text): ...\n",
    "bell.html": `@for (peal of peals; track $index) { <app-rope [slack]="peal.length | loud" /> }
<!-- {{ ring() }} --><b (click)="open = true">{{ peal }}</b>`,
  }, /html|Rope/);
  assert.deepEqual(edges, [
    "Bell call bell -> bell.html",
    "Rope call pull -> Rope.pull",
    "bell.html call app -> Rope",
    "bell.html call loud -> Loud.transform",
    "bell.html read length -> Peal.length",
    "bell.html read peal -> Bell.peal",
    "bell.html read peals -> Bell.peals",
    "bell.html write open -> Bell.open",
    "bell.html write slack -> Rope.slack",
  ]);
});

const HIVES = {
  "Gemfile": 'gem "rails"\n',
  "app/models/hive.rb": "class Hive\n  def title; end\n  def weight; end\nend\n",
  "app/models/bee.rb": "class Bee\n  def title; end\n  def weight; end\nend\n",
  "app/helpers/hives_helper.rb": "module HivesHelper\n  def badge(kilos); end\nend\n",
  "app/controllers/hives_controller.rb":
    "class HivesController < ApplicationController\n  def show\n    @home = Hive.new\n  end\n  def update\n    render :show\n  end\nend\n",
  "app/views/hives/show.html.erb": '<%# badge(1) %><%= @home.title # note %><%= render "scale", load: @home %>',
  "app/views/hives/_scale.html.haml": "%p= badge(load.weight)\n",
};

Deno.test("a Rails view uses its controller's variables, its partials' locals and helpers", async () => {
  assert.deepEqual(await edgesOf(HIVES), [
    "HivesController.show call def -> show.html.erb",
    "HivesController.update call show -> show.html.erb",
    "_scale.html.haml call badge -> HivesHelper.badge",
    "_scale.html.haml call weight -> Hive.weight",
    "show.html.erb call scale -> _scale.html.haml",
    "show.html.erb call title -> Hive.title",
    "show.html.erb read home -> HivesController.@home",
  ]);
  const controller = "app/controllers/hives_controller.rb";
  await assertUpdatesEqualCold(HIVES, [
    { [controller]: HIVES[controller].replace("Hive.new", "Bee.new") },
    { "app/views/hives/show.html.erb": null },
  ]);
});

Deno.test("a Blade view uses what `view` and `@include` pass", async () => {
  const edges = await edgesOf({
    "app/Page.php": "<?php\nnamespace App;\nclass Page { function getUrl() {} static function count() {} }\n",
    "app/helpers.php": "<?php\nfunction setting($key) {}\n",
    "app/Pages.php":
      "<?php\nnamespace App;\nclass Pages { function show(Page $one) { return view('pages.show', compact('one')); } }\n",
    "resources/views/pages/show.blade.php":
      "@include('pages.link', ['to' => $one]) {{ setting('a') }} {{-- {{ $one->getUrl() }} --}} {{ \\App\\Page::count() }}",
    "resources/views/pages/link.blade.php": '<a href="{{ $to->getUrl() }}">me@example.com</a>',
  });
  assert.deepEqual(edges, [
    "Pages.show call pages -> show.blade.php",
    "link.blade.php call getUrl -> Page.getUrl",
    "show.blade.php call count -> Page.count",
    "show.blade.php call pages -> link.blade.php",
    "show.blade.php call setting -> setting",
    "show.blade.php read Page -> Page",
  ]);
});

Deno.test("a Thymeleaf view reads its model through getters", async () => {
  const edges = await edgesOf({
    "src/Pet.java": "public class Pet { private String name; public String getName() { return name; } }",
    "src/Pets.java": `import org.springframework.stereotype.Controller;
@Controller class Pets {
  static final String FORM = "pets/form";
  String edit(Model model) { model.addAttribute("one", new Pet()); return FORM; }
}`,
    "src/templates/pets/form.html": '<form th:object="${one}"><b th:text="*{name}">name</b></form>',
  });
  assert.deepEqual(edges, ["Pets.edit call FORM -> form.html", "form.html call name -> Pet.getName"]);
});

Deno.test("a Go template follows its dot into ranges and named templates", async () => {
  const edges = await edgesOf({
    "go.mod": "module feeds\n",
    "main.go": `package main
import "html/template"
type Feed struct{ Title string }
type Page struct{ Title string; Feeds []Feed }
func shorten(s string) string { return s }
var funcs = template.FuncMap{"short": shorten}
func show(t *template.Template) { t.ExecuteTemplate(nil, "list.html", Page{}) }
`,
    "templates/list.html": '{{ range .Feeds }}{{ template "row" . }}{{ end }}{{ .Title }}',
    "templates/row.html": '{{ define "row" }}{{ short .Title }}{{ end }}',
  });
  assert.deepEqual(edges, [
    "list.html call row -> row",
    "list.html read Feeds -> Page.Feeds",
    "list.html read Title -> Page.Title",
    "row call short -> shorten",
    "row read Title -> Feed.Title",
    "row.html call row -> row",
    "show call list -> list.html",
  ]);
});

Deno.test("EJS and Handlebars use what Express renders them with", async () => {
  const edges = await edgesOf({
    "app.js": `class Ride { label() {} }
function one(req, res) { res.render("one", { rides: [new Ride()] }); }
function two(req, res) { res.render("two", { rides: [new Ride()] }); }`,
    "views/one.ejs": "<% rides.forEach((each) => { %><%= each.label() %><% }) %>",
    "views/two.hbs": "{{#each rides}}{{label}}{{/each}}",
  });
  assert.deepEqual(edges, [
    "one call one -> one.ejs",
    "one.ejs call label -> Ride.label",
    "two call two -> two.hbs",
    "two.hbs call label -> Ride.label",
  ]);
});

Deno.test("Razor uses its injected services, its model, its own code and other components", async () => {
  const edges = await edgesOf({
    "Fair.cs": `namespace Fair;
public class Ride { public string Name { get; set; } }
public class RideQueue { public Ride[] Waiting() => null; }
public class RidesController { public object Show() { return View(new Ride()); } }`,
    "_Imports.razor": "@using Fair\n",
    "Pages/Board.razor": `@inject RideQueue Line
@foreach (var ride in Line.Waiting()) { <Seat Label="@ride.Name" /> }
<button @onclick="Leave">me@example.com</button>
@code { void Leave() {} }`,
    "Pages/Seat.razor": "<p>seat</p>\n@code { public string Label { get; set; } }",
    "Views/Shared/Show.cshtml": '@model Fair.Ride\n<input asp-for="Name" />',
  });
  assert.deepEqual(edges, [
    "Board.razor call Leave -> code.Leave",
    "Board.razor call Seat -> Seat.razor",
    "Board.razor call Waiting -> RideQueue.Waiting",
    "Board.razor read Name -> Ride.Name",
    "Board.razor type RideQueue -> RideQueue",
    "Board.razor write Label -> code.Label",
    "RidesController.Show call View -> Show.cshtml",
    "Show.cshtml read Name -> Ride.Name",
    "Show.cshtml type Ride -> Ride",
  ]);
});

Deno.test("XAML uses its handlers and what it binds to", async () => {
  const edges = await edgesOf({
    "Kiosk.xaml": `<Window x:Class="Fair.Kiosk" xmlns:f="clr-namespace:Fair" x:DataType="f:Till">
  <Button Click="Print" Content="Close" Tag="{Binding Total}" />
  <DataTemplate><Label Text="{Binding Total}" /></DataTemplate>
</Window>`,
    "Kiosk.xaml.cs":
      "namespace Fair;\npartial class Kiosk { void Print() {} void Close() {} }\nclass Till { public int Total { get; } }",
  });
  assert.deepEqual(edges, [
    "Kiosk.xaml call Print -> Kiosk.Print",
    "Kiosk.xaml read Total -> Till.Total",
    "Kiosk.xaml type Kiosk -> Kiosk",
    "Kiosk.xaml type Till -> Till",
  ]);
});

Deno.test("the markup of Vue and Svelte calls members", async () => {
  const script = '<script>\nimport { Cart } from "./cart.ts";\nconst cart = new Cart();\n</script>\n';
  const edges = await edgesOf({
    "cart.ts": "export class Cart { clear() {} total() {} }",
    "A.vue": `${script}<template><a @click="cart.clear()">x</a></template>`,
    "B.svelte": `${script}<p>{cart.total()}</p>`,
  }, /-> Cart\./);
  assert.deepEqual(edges, ["A.vue call clear -> Cart.clear", "B.svelte call total -> Cart.total"]);
});
