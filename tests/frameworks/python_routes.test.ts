import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { assertUpdatesEqualCold, wiringOf } from "./support.ts";

const SHOP = {
  "api/config.py": 'class Settings:\n    prefix: str = "/v1"\n\nsettings = Settings()\n',
  "api/orders.py": `from fastapi import APIRouter, Depends

router = APIRouter(prefix="/orders")

def signed_in(): pass

@router.get("/open")
def open_orders(): pass

@router.get("/{number}")
def read(number: int, user=Depends(signed_in)): pass

@router.delete("/{number}")
def cancel(number: int): pass
`,
  "api/main.py": `from fastapi import FastAPI
from api import orders
from api.config import settings

app = FastAPI()
app.include_router(orders.router, prefix=settings.prefix)
`,
  "web/orders.ts": `const BASE = "/v1/orders";
export function load(id: number) { return fetch(\`\${BASE}/\${id}\`); }
export function drop(id: number) { return fetch(BASE + "/" + id, { method: "DELETE" }); }
export function list() { return fetch(\`\${process.env.API}/orders/open?page=2\`); }
export function other() { return fetch("https://api.other.dev/v1/orders/open"); }
`,
};

Deno.test("FastAPI: prefixes from routers, mounts and settings, and requests from another language", async () => {
  const { routes, edges } = await wiringOf(SHOP);
  assert.deepEqual(routes, [
    "GET /v1/orders/open open_orders",
    "DELETE /v1/orders/{number} cancel",
    "GET /v1/orders/{number} read",
  ]);
  assert.deepEqual(edges, ["drop call cancel", "list call open_orders", "load call read", "read call signed_in"]);
});

Deno.test("an update equals a cold build when a route, a prefix or the use of a framework changes", async () => {
  const changed = (path, from, to) => ({ [path]: SHOP[path].replaceAll(from, to) });
  await assertUpdatesEqualCold(SHOP, [
    changed("api/config.py", "/v1", "/v2"),
    changed("web/orders.ts", "/v1", "/v2"),
    changed("api/orders.py", 'prefix="/orders"', 'prefix="/bills"'),
    changed("api/orders.py", '@router.get("/open")', 'def first(): pass\n@router.get("/shut")'),
    { "api/a.py": "def earlier(): pass\n" },
    { "api/main.py": null },
    changed("api/orders.py", "from fastapi", "from elsewhere"),
    SHOP,
  ]);
});

Deno.test("a URL is a selector, and --routes counts clients and tests", async () => {
  using project = new Project({
    ...SHOP,
    "tests/test_orders.py": 'def test_read(client):\n    client.get("/v1/orders/%d" % 7)\n',
  });
  for (const url of ["GET /v1/orders/7", "get /v1/orders/:id", "GET http://shop.dev/v1/orders/7?full=1"]) {
    assert.deepEqual((await project.ask("callers", { symbol: url })).s.map(({ n }) => n), ["load", "test_read"], url);
  }
  const { route } = await project.ask("routes", { filter: "GET /v1/orders/7" });
  assert.deepEqual(route.map(({ method, path, n, p, clients, tests }) => [method, path, n, p, clients, tests]), [
    ["GET", "/v1/orders/{number}", "read", "api/orders.py:11", 1, 1],
  ]);
  await assert.rejects(project.ask("expand", { symbols: ["PUT /v1/orders/7"] }), (error) => {
    assert.deepEqual(error.retry, ["DELETE /v1/orders/{number}", "GET /v1/orders/{number}"]);
    return true;
  });
});

Deno.test("Django: includes, namespaces, patterns, class views, names and middleware", async () => {
  const { routes, edges, possible } = await wiringOf({
    "site/settings.py": 'MIDDLEWARE = ["site.doors.Closing"]\n',
    "site/doors.py": "class Closing:\n    def __call__(self, request): pass\n",
    "site/urls.py": 'from django.urls import include, path\n\nurlpatterns = [path("menu/", include("menu.urls"))]\n',
    "menu/views.py": `from django.views import View
def today(request): pass
def archive(request, year): pass
class Dish(View):
    def get(self, request, pk): pass
    def post(self, request, pk): pass
`,
    "menu/urls.py": `from django.urls import include, path, re_path
from menu import views

app_name = "menu"
dishes = [path("", views.Dish.as_view(), name="dish")]
urlpatterns = [
    path("today/", views.today, name="today"),
    path("<int:pk>/", include(dishes)),
    re_path(r"^archive/(?P<year>[0-9]{4})/$", views.archive),
]
`,
    "menu/tests.py": `from django.urls import reverse
class MenuTests:
    def setUp(self):
        self.url = "/menu/%s/" % self.pk
    def test_post(self):
        self.client.post(self.url)
    def test_named(self):
        self.client.get(reverse("menu:today") + "?a=1")
    def test_built(self):
        url = "/menu/archive/"
        url += "2020/"
        self.client.get(url)
    def test_open(self, name):
        self.client.get(reverse("menu:to" + name))
`,
  });
  assert.deepEqual(routes, [
    "* /menu/archive/{year:int}/ archive",
    "* /menu/today/ today",
    "GET /menu/{pk:int}/ Dish.get",
    "POST /menu/{pk:int}/ Dish.post",
  ]);
  assert.deepEqual(edges.filter((edge) => / call /.test(edge) && edge.startsWith("MenuTests")), [
    "MenuTests.test_built call archive",
    "MenuTests.test_named call today",
    "MenuTests.test_post call Dish.post",
  ]);
  assert.ok(
    edges.includes("today call Closing.__call__") && edges.includes("MIDDLEWARE read Closing"),
    edges.join("\n"),
  );
  assert.deepEqual(possible, ["MenuTests.test_open today"]);
});

Deno.test("Flask: blueprints, a router that is passed to a function, and url_for", async () => {
  const { routes, edges } = await wiringOf({
    "app.py": `from flask import Blueprint, Flask, url_for
from extra import add_pages

bp = Blueprint("auth", __name__, url_prefix="/auth")

@bp.route("/login", methods=["GET", "POST"])
def login(): pass

def create():
    app = Flask(__name__)
    app.register_blueprint(bp, url_prefix="/account")
    add_pages(bp)
    return url_for("auth.login")
`,
    "extra.py": 'def add_pages(on):\n    @on.route("/help/<path:topic>")\n    def help(topic): pass\n',
  });
  assert.deepEqual(routes, [
    "GET /account/help/{*topic} add_pages.help",
    "GET /account/login login",
    "POST /account/login login",
  ]);
  assert.deepEqual(edges, ["create link login"]);
});
