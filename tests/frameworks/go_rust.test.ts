import { assert } from "../support/assert.ts";
import { wiringOf } from "./support.ts";

Deno.test("net/http: methods in patterns, a mux behind wrappers, and a client that takes a context", async () => {
  const { routes, edges } = await wiringOf({
    "go.mod": "module shop\n",
    "server.go": `package shop
import ("fmt"; "net/http"; "net/http/httptest")
func read(w http.ResponseWriter, r *http.Request) {}
func signedIn(next http.Handler) http.Handler { return next }
func api() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /orders/{id}", read)
	return signedIn(mux)
}
func main() {
	root := http.NewServeMux()
	root.Handle("/v1/", http.StripPrefix("/v1", api()))
	root.HandleFunc("/files/", func(w http.ResponseWriter, r *http.Request) {})
}
func load(c Client, ctx Context, id int) { c.Get(ctx, fmt.Sprintf("/v1/orders/%d", id)) }
func unsent() { httptest.NewRequest(http.MethodGet, "/v1/orders/1", nil) }
`,
  });
  assert.deepEqual(routes, ["* /files/{*} main./files/", "GET /v1/orders/{id} read"]);
  assert.deepEqual(edges.filter((edge) => edge.includes(" call ")), ["load call read", "read call signedIn"]);
});

Deno.test("gin, echo and chi: groups that are passed on, and middleware in its order", async () => {
  const { routes, edges } = await wiringOf({
    "go.mod": "module shop\n",
    "gin/main.go": `package main
import "github.com/gin-gonic/gin"
func auth() gin.HandlerFunc { return nil }
func login(c *gin.Context) {}
func profile(c *gin.Context) {}
func open(g *gin.RouterGroup) { g.POST("/login", login) }
func closed(g *gin.RouterGroup) { g.GET("/:name", profile) }
func main() {
	v1 := gin.Default().Group("/gin")
	open(v1)
	v1.Use(auth())
	closed(v1.Group("/users"))
}
`,
    "echo/main.go": `package main
import "github.com/labstack/echo/v4"
func feed(c echo.Context) error { return nil }
func limited(next echo.HandlerFunc) echo.HandlerFunc { return next }
func main() { e := echo.New(); e.Group("/echo").GET("/feed", feed, limited) }
`,
    "chi/main.go": `package main
import "github.com/go-chi/chi/v5"
func drop() {}
func tokens() (*chi.Mux, error) {
	r := chi.NewRouter()
	r.Route("/{id}", func(r chi.Router) { r.Delete("/", drop) })
	return r, nil
}
func main() { r := chi.NewRouter(); inner, _ := tokens(); r.Mount("/chi", inner) }
`,
  });
  assert.deepEqual(routes, [
    "DELETE /chi/{id}/ drop",
    "GET /echo/feed feed",
    "POST /gin/login login",
    "GET /gin/users/{name} profile",
  ]);
  assert.deepEqual(edges, ["feed call limited", "profile call auth"]);
});

Deno.test("axum and actix: nested chains, attributes, and built requests", async () => {
  const { routes, edges } = await wiringOf({
    "Cargo.toml": '[package]\nname = "shop"\n',
    "src/a.rs": `use axum::{routing::get, Router};
async fn read() {}
async fn change() {}
fn orders() -> Router { Router::new().route("/{id}", get(read).put(change)) }
fn app() -> Router { Router::new().nest("/orders", orders()).with_state(()) }
fn probe() { Request::builder().method(Method::PUT).uri(format!("/orders/{}", 7)); }
`,
    "src/b.rs": `use actix_web::{get, web, App};
#[get("/list")]
async fn list() {}
async fn add() {}
fn bills(cfg: &mut web::ServiceConfig) { cfg.service(list).route("/add", web::post().to(add)); }
fn app() { App::new().service(web::scope("/bills").configure(bills)); }
`,
  });
  assert.deepEqual(routes, [
    "POST /bills/add add",
    "GET /bills/list list",
    "GET /orders/{id} read",
    "PUT /orders/{id} change",
  ]);
  assert.deepEqual(edges, ["probe call change"]);
});
