import { assert } from "../support/assert.ts";
import { assertUpdatesEqualCold, wiringOf } from "./support.ts";

const FILES = {
  "router.ex": `defmodule Web.Router do
  use Phoenix.Router
  pipeline :browser do
    plug Web.Locale, default: "en"
  end
  scope "/shop", Web do
    pipe_through [:browser]
    get "/", CartController, :index
    live "/watch/:id", WatchLive, :show
    resources "/carts", CartController, only: [:show, :update] do
      post "/empty", CartController, :empty
    end
  end
  forward "/hooks", Web.Hooks
end`,
  "web.ex": `defmodule Web.CartController do
  plug :load when action in [:show]
  def index(conn, _), do: conn
  def show(conn, _), do: conn
  def update(conn, _), do: conn
  def empty(conn, _), do: conn
  defp load(conn, _), do: conn
end
defmodule Web.WatchLive do
  def mount(_, _, socket), do: socket
end
defmodule Web.Locale do
  def call(conn, _), do: conn
end
defmodule Web.Hooks do
  use Plug.Router
  post "/paid" do
    conn
  end
end`,
  "cart_test.exs": `defmodule CartTest do
  test "shows", %{conn: conn, id: id} do
    conn |> get(~p"/shop/carts/#{id}")
  end
end`,
};

Deno.test("phoenix: scopes, resources, live views, forwards, plugs and requests", async () => {
  const { routes, edges } = await wiringOf(FILES);
  assert.deepEqual(routes.toSorted(), [
    "GET /shop Web.CartController.index",
    "GET /shop/carts/{id} Web.CartController.show",
    "GET /shop/watch/{id} Web.WatchLive.mount",
    "PATCH /shop/carts/{id} Web.CartController.update",
    "POST /hooks/paid Web.Hooks",
    "POST /shop/carts/{cart_id}/empty Web.CartController.empty",
    "PUT /shop/carts/{id} Web.CartController.update",
  ]);
  const from = (name) => edges.filter((edge) => edge.startsWith(`${name} call `)).map((edge) => edge.split(" ").at(-1));
  assert.deepEqual(from("CartTest.shows"), ["Web.CartController.show"]);
  assert.deepEqual(from("Web.CartController.show"), ["Web.CartController.load", "Web.Locale.call"]);
  assert.deepEqual(from("Web.CartController.index"), ["Web.Locale.call"]);
});

Deno.test("phoenix: an edit of a controller's plugs updates its routes", () =>
  assertUpdatesEqualCold(FILES, [{ "web.ex": FILES["web.ex"].replace("action in", "action not in") }]));
