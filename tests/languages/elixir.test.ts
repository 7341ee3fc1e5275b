import { Flag } from "../../src/base/model.ts";
import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";
import { Project } from "../support/project.ts";

const CART = `defmodule Shop.Cart do
  @limit 3
  @type t :: list

  @doc "Adds."
  @spec add(t, term) :: t
  def add(cart, item \\\\ nil)
  def add([], item), do: [item]
  # The rest.
  def add(cart, _) when length(cart) > @limit, do: cart

  def add(cart, item, count), do: add(cart, {item, count})
  def total(cart), do: secret(cart)
  defp secret(_), do: 0
  defmodule Line.Item do
    def new, do: 1
  end
  def line, do: Line.Item.new()
end
`;

Deno.test("elixir: the clauses of one name and arity are one function", async () => {
  const graph = await graphOf({ "cart.ex": CART });
  const add = graph.symbols.get("cart.ex::Shop::Cart::add#2");
  assert.match(add.text, /^def add\(cart, item \\\\ nil\)\n[^]*do: cart$/);
  assert.equal(add.doc, '"Adds."');
  assert.match(add.lead, /^@doc[^]*:: t$/);
  assert.deepEqual(add.parameters.map(({ name, optional }) => [name, optional]), [["cart", false], ["item", true]]);
  assert.deepEqual(graph.targets("cart.ex::Shop::Cart::add#3"), ["cart.ex::Shop::Cart::add#2"]);
  assert.deepEqual(graph.targets("cart.ex::Shop::Cart::add#2", "read"), ["cart.ex::Shop::Cart::limit"]);
  assert.deepEqual(graph.targets("cart.ex::Shop::Cart::line"), ["cart.ex::Shop::Cart::Line::Item::new"]);
  assert.ok(graph.symbols.get("cart.ex::Shop::Cart::secret").flags & Flag.Private);
});

Deno.test("elixir: aliases, imports, pipes and captures choose by arity", async () => {
  const graph = await graphOf({
    "cart.ex": CART,
    "a.ex": `defmodule A do
  alias Shop.{Cart}
  alias Shop.Cart.Line.Item, as: Row
  import Shop.Cart, only: [total: 1]
  def piped(c), do: c |> Cart.add(1, 2) |> total
  def captured(c), do: Enum.map(c, &Cart.add/1)
  def renamed, do: Row.new
  def applied, do: apply(Cart, :add, [1, 2, 3])
  def hidden(total, c), do: {total, add(c), c.total, Cart.secret(c), Enum.total(c), inspect(c)}
  def inspect(a, b), do: {a, b}
  def local(c) do
    import Cart, except: [add: 3]
    add(c)
  end
  defdelegate sum(c), to: Cart, as: :total
end`,
  });
  const targets = (name) => graph.targets(`a.ex::A::${name}`).map((id) => id.replace("cart.ex::Shop::Cart::", ""));
  assert.deepEqual(
    ["piped", "captured", "renamed", "applied", "hidden", "local", "sum"].map(targets),
    [["add#3", "total"], ["add#2"], ["Line::Item::new"], ["add#3"], [], ["add#2"], ["total"]],
  );
});

Deno.test("elixir: a use brings the functions, imports, aliases and behaviours of its quotes", async () => {
  const graph = await graphOf({
    "cart.ex": CART,
    "web.ex": `defmodule Web do
  @callback show(term) :: term
  defmacro __using__(which), do: apply(__MODULE__, which, [])
  def page do
    quote do
      @behaviour Web
      alias Shop.Cart
      def title, do: ""
      unquote(helpers())
    end
  end
  def other, do: quote(do: def(absent, do: 1))
  defp helpers, do: quote(do: import(Shop.Cart))
  def run(module), do: module.show(1)
end`,
    "page.ex": `defmodule Page do
  use Web, :page
  def show(c), do: {title(), total(c), Cart.line(), absent()}
  def render(assigns), do: ~H"<.show><Shop.Cart.total /></.show>"
end
defprotocol Size do
  def size(a)
end
defimpl Size, for: Page do
  def size(_), do: Page.title()
end`,
  });
  assert.deepEqual(graph.targets("page.ex::Page::show"), [
    "cart.ex::Shop::Cart::line",
    "cart.ex::Shop::Cart::total",
    "web.ex::Web::page::title",
  ]);
  assert.deepEqual(graph.targets("page.ex::Page::render"), ["cart.ex::Shop::Cart::total", "page.ex::Page::show"]);
  graph.has(
    "page.ex::Page::show overrides web.ex::Web::show",
    "web.ex::Web::run call web.ex::Web::show ~",
    "page.ex::Page::size overrides page.ex::Size::size",
    "page.ex::Page::size call web.ex::Web::page::title",
  );
});

Deno.test("elixir: ExUnit's cases are tests", async () => {
  const graph = await graphOf({
    "cart.ex": CART,
    "cart_test.exs": `defmodule CartTest do
  use ExUnit.Case
  setup :fill
  describe "total" do
    test "is zero", %{cart: cart} do
      assert Shop.Cart.total(cart) == 0
    end
  end
  defp fill(_), do: :ok
end`,
  });
  const id = "cart_test.exs::CartTest::total::is zero";
  assert.ok(graph.symbols.get(id).flags & Flag.TestCase);
  assert.deepEqual(graph.targets(id), ["cart.ex::Shop::Cart::total"]);
  assert.deepEqual(graph.targets("cart_test.exs::CartTest::setup"), ["cart_test.exs::CartTest::fill"]);
});

Deno.test("elixir: a rename takes every clause, the spec, the import and the capture", async () => {
  const user =
    "defmodule A do\n  import Shop.Cart, only: [add: 2]\n  def f(c), do: {add(c, 1), &Shop.Cart.add/1}\nend\n";
  using project = new Project({ "cart.ex": CART, "a.ex": user });
  await project.ask("rename_symbol", { symbol: "Shop.Cart.add/2", to: "put" });
  const read = (path) => Deno.readTextFileSync(`${project.root}/${path}`);
  assert.equal(read("cart.ex"), CART.replaceAll("add(", "put("));
  assert.equal(read("a.ex"), user.replaceAll("add", "put"));
});

Deno.test("elixir: a public function is not dead where a library's use may call it", async () => {
  using project = new Project({
    "a.ex": `defmodule Client do
  use Http.Base
  def process_url(url), do: url
  defp stale, do: 1
end
Client.get("/")`,
  });
  assert.deepEqual((await project.ask("dead_code")).dead.map(({ n }) => n), ["Client::stale"]);
});

Deno.test("elixir: a doc or a spec is no decorator, so such a function can be dead or wrongly called", async () => {
  const module = (call) => ({
    "a.ex": `defmodule Till do
  @doc """
  Opens it.
  """
  @spec open(integer) ::
          integer
  def open(float), do: float

  def start, do: ${call}

  @spec stale() :: integer
  defp stale, do: 1
end
Till.start()`,
  });
  using project = new Project(module("open(1)")).commit();
  assert.deepEqual((await project.ask("dead_code")).dead.map(({ n }) => n), ["Till::stale"]);
  const { call } = await project.write(module("open(1, 2)")).ask("edit_check", { symbol: "start" });
  assert.deepEqual(call?.map(({ n, p }) => [n, p]), [["open", "a.ex:9"]]);
});
