import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { assertUpdatesEqualCold, wiringOf } from "./support.ts";

/** For each function of `use.py`, the classes whose `label` it calls, where more than the name says so. */
async function labelled(files) {
  using project = new Project(files);
  return await project.request(async (workspace) => {
    const index = await workspace.index();
    const users = Array.from({ length: index.symbolCount }, (_, number) => index.symbol(number))
      .filter(({ file, kind }) => file.path === "use.py" && /^(?:fn|method)$/.test(kind));
    const labels = ({ number }) =>
      index.edgesFrom(number).filter(({ evidence }) => evidence !== "name").map(({ to }) => index.symbol(to))
        .filter(({ name }) => name === "label").map(({ scope }) => scope).join();
    return Object.fromEntries(users.map((user) => [user.name, labels(user)]));
  }, { cache: false });
}

/** `use.py` with a function for each case, and what `labelled` should say of it. */
function uses(imports, cases) {
  const functions = cases.map(([code], at) => `def use${at}(request, db):\n    ${code}\n`);
  return [`${imports}\n${functions.join("")}`, Object.fromEntries(cases.map(([, label], at) => [`use${at}`, label]))];
}

const LIBRARY = {
  "people/models.py": `from django.contrib.auth.models import AbstractUser
class Reader(AbstractUser):
    def label(self): pass
`,
  "books/models.py": `from django.conf import settings
from django.db import models
class BookSet(models.QuerySet):
    def label(self): pass
    def lent(self): return self.filter(lent=True)
class ShelfManager(models.Manager):
    def label(self): pass
    def main(self): return self.get(main=True)
class Shelf(models.Model):
    above = models.ForeignKey("self", models.CASCADE, related_name="below")
    objects = ShelfManager()
    def label(self): pass
class Book(models.Model):
    shelf = models.ForeignKey(Shelf, models.CASCADE)
    readers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="books")
    objects = BookSet.as_manager()
    def label(self): pass
class Card(models.Model):
    reader = models.OneToOneField(to="people.Reader", on_delete=models.CASCADE)
    def label(self): pass
`,
};

Deno.test("Django: managers, query sets, relations in both directions, shortcuts and the user", async () => {
  const [source, expected] = uses(
    `from django.contrib.auth import get_user_model
from django.shortcuts import get_list_or_404, get_object_or_404
from books.models import Book, Card, Shelf`,
    [
      ["get_object_or_404(Book, pk=1).shelf.above.label()", "Shelf"],
      ['get_object_or_404(Card.objects.select_related("reader")).reader.label()', "Reader"],
      ["get_list_or_404(Card)[0].label()", "Card"],
      ["Book.objects.filter(a=1).label()", "BookSet"],
      ["Book.objects.lent().first().label()", "Book"],
      ["Shelf.objects.label()", "ShelfManager"],
      ["Shelf.objects.main().label()", "Shelf"],
      ["[book.label() for book in Shelf.objects.get().book_set.all()]", "Book"],
      ["Shelf.objects.get().below.last().label()", "Shelf"],
      ["card, _ = Card.objects.get_or_create(); card.label()", "Card"],
      ["Book.objects.get().readers.first().label()", "Reader"],
      ["request.user.card.label()", "Card"],
      ["request.user.books.lent().label()", "BookSet"],
      ["get_user_model().objects.get().label()", "Reader"],
      ["Card.objects.values().first().label()", ""],
      ["Card.objects.get().book_set.first().label()", ""],
    ],
  );
  assert.deepEqual(await labelled({ ...LIBRARY, "use.py": source }), expected);
});

Deno.test("Django: a generic view's object and a model form's instance", async () => {
  const found = await labelled({
    ...LIBRARY,
    "use.py": `from django import forms
from django.views.generic import UpdateView
from books.models import Book, Card
class CardForm(forms.ModelForm):
    class Meta:
        model = Card
    def clean(self): self.instance.label()
class Edit(UpdateView):
    model = Book
    form_class = CardForm
    def one(self): self.get_object().label()
    def many(self): self.get_queryset().label()
    def saved(self): self.get_form().save().label()
    def who(self): self.request.user.label()
`,
  });
  assert.deepEqual(found, { clean: "Card", one: "Book", many: "BookSet", saved: "Card", who: "Reader" });
});

Deno.test("an update equals a cold build when a relation that points to a model changes", async () => {
  const loans = (field) => ({
    "loans/models.py":
      `from django.db import models\nclass Loan(models.Model):\n    ${field}\n    def label(self): pass\n`,
  });
  const use = "from books.models import Book\ndef use():\n    Book.objects.get().loans.first().label()\n";
  await assertUpdatesEqualCold({ ...LIBRARY, "use.py": use }, [
    loans('book = models.ForeignKey("books.Book", related_name="loans")'),
    loans('book = models.ForeignKey("books.Shelf", related_name="loans")'),
    loans('book = models.ForeignKey("books.Book", related_name="loans")'),
    loans('book = models.ForeignKey("books.Book", related_name="lendings")'),
  ]);
});

Deno.test("SQLAlchemy: statements, sessions, relationships and the user who is logged in", async () => {
  const [source, expected] = uses(
    `import sqlalchemy as sa
from flask_login import current_user
from store import Author, Post, Session, sql`,
    [
      ["sql.session.get(Post, 1).label()", "Post"],
      ["sql.session.scalar(sa.select(Post).where(Post.id == 1)).author.label()", "Author"],
      ["[post.label() for post in sql.session.scalars(sa.select(Post))]", "Post"],
      ["Session().execute(sa.select(Author)).scalars().first().label()", "Author"],
      ["Session().query(Author).filter_by(a=1).one().posts[0].label()", "Post"],
      ["Post.query.get_or_404(1).editor.label()", "Author"],
      ["[post.label() for post in current_user.edits]", "Post"],
      ["sql.session.scalar(sa.select(sa.func.count(Post.id))).label()", ""],
    ],
  );
  const store = `from flask import Flask
from flask_login import UserMixin
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy.orm import Mapped, relationship, sessionmaker
sql = SQLAlchemy()
Session = sessionmaker()
class Author(UserMixin, sql.Model):
    posts = sql.relationship("Post", backref=sql.backref("author"))
    edits: Mapped[list["Post"]] = relationship()
    def label(self): pass
class Post(sql.Model):
    editor: Mapped["Author"] = relationship()
    def label(self): pass
`;
  assert.deepEqual(await labelled({ "store.py": store, "use.py": source }), expected);
});

Deno.test("FastAPI: a dependency types its parameter and is called, also through an alias", async () => {
  const files = {
    "deps.py": `from typing import Annotated
from fastapi import Depends
class Guest:
    def label(self): pass
class Host:
    def label(self): pass
def guest():
    yield Guest()
def host(): pass
CurrentHost = Annotated[Host, Depends(host)]
`,
    "use.py": `from fastapi import Depends
from deps import CurrentHost, guest
def plain(who=Depends(guest)): who.label()
def aliased(who: CurrentHost): who.label()
`,
  };
  assert.deepEqual(await labelled(files), { plain: "Guest", aliased: "Host" });
  assert.deepEqual((await wiringOf(files)).edges, ["CurrentHost call host", "aliased call host", "plain call guest"]);
});
