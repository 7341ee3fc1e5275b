import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { wiringOf } from "./support.ts";

const calls = (edges) => edges.filter((edge) => edge.includes(" call "));

Deno.test("Django: generic views answer the methods of their bases and call their hooks", async () => {
  const { routes, edges } = await wiringOf({
    "views.py": `from django import forms
from django.views.generic import FormView, ListView
class NoteForm(forms.Form):
    def clean_title(self): pass
class Notes(ListView):
    def get_queryset(self): pass
class Write(FormView):
    form_class = NoteForm
    def get_success_url(self): pass
    def post(self, request): return super().post(request)
def check(request):
    NoteForm(request.POST).is_valid()
`,
    "urls.py": `from django.contrib import admin
from django.urls import include, path
import views
urlpatterns = [path("", views.Notes.as_view(), name="all")]
urlpatterns = [path("notes/", include((urlpatterns, "notes")))]
urlpatterns += [path("write/", views.Write.as_view()), path("admin/", admin.site.urls)]
`,
    "test_notes.py": 'from django.urls import reverse\ndef test_all(client):\n    client.get(reverse("notes:all"))\n',
  });
  assert.deepEqual(routes, ["* /admin/{*}", "GET /notes/ Notes", "GET /write/ Write", "POST /write/ Write.post"]);
  assert.deepEqual(calls(edges), [
    "Notes call Notes.get_queryset",
    "Write.post call NoteForm.clean_title",
    "Write.post call Write.get_success_url",
    "check call NoteForm.clean_title",
    "test_all call Notes",
  ]);
});

Deno.test("Django: a model form cleans and saves its model", async () => {
  const { edges } = await wiringOf({
    "notes.py": `from django import forms
from django.db import models
class Note(models.Model):
    def clean(self): pass
    def clean_up(self): pass
    def save(self): pass
class NoteForm(forms.ModelForm):
    class Meta:
        model = Note
def check(): NoteForm().is_valid()
def keep(): NoteForm().save()
def verify(): Note().full_clean()
`,
  });
  assert.deepEqual(edges, ["check call Note.clean", "keep call Note.save", "verify call Note.clean"]);
});

Deno.test("REST framework: routers, view sets, extra actions, api_view and serializers", async () => {
  const { routes, edges } = await wiringOf({
    "site_urls.py": 'from django.urls import include, path\nurlpatterns = [path("api/", include("api"))]\n',
    "api.py": `from django.db import models
from django.urls import path
from rest_framework import mixins, routers, serializers, viewsets
from rest_framework.decorators import action, api_view
class Tag(models.Model): pass
class TagSerializer(serializers.ModelSerializer):
    size = serializers.SerializerMethodField()
    def get_size(self, tag): pass
    def validate_name(self, name): pass
class Tags(mixins.CreateModelMixin, viewsets.ReadOnlyModelViewSet):
    queryset = Tag.objects.all()
    serializer_class = TagSerializer
    lookup_field = "slug"
    def list(self, request): pass
    @action(detail=True, methods=["post"], url_path="pin")
    def pin_tag(self, request, slug): pass
    @pin_tag.mapping.delete
    def unpin(self, request, slug): pass
@api_view(["PUT"])
def reset(request): pass
router = routers.SimpleRouter()
router.register(r"tags", Tags)
urlpatterns = [path("reset", reset)] + router.urls
`,
    "test_tags.py":
      'from django.urls import reverse\ndef test_pin(client):\n    client.delete(reverse("tag-pin-tag"))\n',
  });
  assert.deepEqual(routes, [
    "PUT /api/reset reset",
    "GET /api/tags/ Tags.list",
    "POST /api/tags/ Tags",
    "GET /api/tags/{slug}/ Tags",
    "DELETE /api/tags/{slug}/pin/ Tags.unpin",
    "POST /api/tags/{slug}/pin/ Tags.pin_tag",
  ]);
  assert.deepEqual(calls(edges), [
    "TagSerializer.size call TagSerializer.get_size",
    "Tags call TagSerializer.validate_name",
    "test_pin call Tags.unpin",
  ]);
});

Deno.test("REST framework: a router's own routes replace the standard ones", async () => {
  const { routes } = await wiringOf({
    "urls.py": `from django.urls import path
from rest_framework import routers, viewsets
class PageRouter(routers.SimpleRouter):
    routes = [
        routers.Route(url=r"^{prefix}/add/$", mapping={"post": "create", "put": "bulk"}, name="{basename}_add", detail=False),
    ]
class Pages(viewsets.ViewSet):
    def list(self, request): pass
    def create(self, request): pass
router = PageRouter()
router.register("pages", Pages, basename="page")
urlpatterns = router.urls
`,
  });
  assert.deepEqual(routes, ["POST /pages/add/ Pages.create"]);
});

Deno.test("Django: signals, a manager's save, commands, the admin and settings", async () => {
  const { edges } = await wiringOf({
    "shop/settings.py": "PAGE_SIZE = 3\n",
    "shop/management/commands/restock.py":
      "from django.core.management import BaseCommand\nclass Command(BaseCommand):\n    def handle(self): pass\n",
    "shop/models.py": `from django.conf import settings
from django.contrib import admin
from django.core.management import call_command
from django.db import models
from django.db.models.signals import post_delete, post_save
from django.dispatch import Signal, receiver
sold = Signal()
class Hat(models.Model): pass
class Cap(models.Model):
    def save(self): super().save()
class HatAdmin(admin.ModelAdmin):
    list_display = ("id", "brim")
    def brim(self, hat): pass
@receiver([post_save, post_delete], sender=Hat)
def hat_changed(): pass
def cap_saved(): pass
post_save.connect(cap_saved, sender="shop.Cap")
@receiver(sold)
def count(): pass
def make_hat(): Hat.objects.create()
def drop_hats(): Hat.objects.all().delete()
def make_cap(): Cap.objects.get_or_create()
def sell(): sold.send(sender=Hat)
def refill(): call_command("restock", settings.PAGE_SIZE)
`,
  });
  assert.deepEqual(edges, [
    "Cap.save call cap_saved",
    "HatAdmin.list_display call HatAdmin.brim",
    "drop_hats call hat_changed",
    "make_cap call Cap.save",
    "make_cap call cap_saved",
    "make_hat call hat_changed",
    "refill call Command.handle",
    "refill read PAGE_SIZE",
    "sell call count",
  ]);
});

Deno.test("Celery: a task is called where it is sent, by itself or by its name", async () => {
  const { edges } = await wiringOf({
    "mail/tasks.py": `from celery import Celery, shared_task
app = Celery()
@shared_task
def digest(): pass
@app.task(name="purge")
def clean(): pass
def plain(): pass
def later(): digest.delay()
def named(): app.send_task("purge")
def by_path(): app.send_task("mail.tasks.digest")
def other(): plain.apply()
`,
  });
  assert.deepEqual(edges, ["by_path call digest", "later call digest", "named call clean"]);
});

Deno.test("Flask: view classes, resources, and an endpoint of the view's own blueprint", async () => {
  const { routes, edges } = await wiringOf({
    "app.py": `from flask import Blueprint, Flask, url_for
from flask.views import MethodView
from flask_restx import Api, Namespace, Resource
app = Flask(__name__)
bp = Blueprint("shop", __name__, url_prefix="/shop")
class Cart(MethodView):
    def get(self): pass
    def post(self): pass
bp.add_url_rule("/cart", view_func=Cart.as_view("cart"), methods=["POST"])
@bp.get("/")
def front(): return url_for(".cart")
hats = Namespace("hats")
@hats.route("/<int:id>")
class Hat(Resource):
    def delete(self, id): pass
api = Api(bp, prefix="/v1")
api.add_namespace(hats)
app.register_blueprint(bp)
`,
  });
  assert.deepEqual(routes, [
    "GET /shop/ front",
    "POST /shop/cart Cart.post",
    "DELETE /shop/v1/hats/{id:int} Hat.delete",
  ]);
  assert.ok(edges.includes("front link Cart.post"), edges.join("\n"));
});

Deno.test("a decorator's wrapper is a view's caller, but does not lead to the other views that it wraps", async () => {
  using project = new Project({
    "urls.py": `from django.urls import path
def limited(rate):
    def decorate(view):
        def wrapper(request): return view(request)
        return wrapper
    return decorate
@limited(3)
def first(request): pass
@limited(5)
def second(request): pass
@limited(7)
def helper(request): pass
urlpatterns = [path("1", first), path("2", second)]
`,
  });
  const names = async (verb, symbol) => ((await project.ask(verb, { symbol })).s ?? []).map(({ n }) => n);
  assert.deepEqual(await names("callers", "first"), ["wrapper"]);
  assert.deepEqual(await names("callers", "helper"), []);
  assert.deepEqual(await names("impact", "first"), ["urlpatterns"]);
});

Deno.test("Django: middleware runs around each view, but is made only once", async () => {
  const { edges } = await wiringOf({
    "settings.py": 'MIDDLEWARE = ["doors.Door"]\n',
    "doors.py": "class Door:\n    def __init__(self, inner): pass\n    def __call__(self, request): pass\n",
    "urls.py": 'from django.urls import path\ndef home(request): pass\nurlpatterns = [path("", home)]\n',
  });
  assert.deepEqual(calls(edges), ["MIDDLEWARE call Door.__init__", "home call Door.__call__"]);
});
