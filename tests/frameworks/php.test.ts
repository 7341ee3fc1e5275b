import { assert } from "../support/assert.ts";
import { assertUpdatesEqualCold, wiringOf } from "./support.ts";

const php = (body) => `<?php\nnamespace App;\n${body}\n`;
const has = (edges, ...wanted) =>
  assert.deepEqual(wanted.filter((edge) => !edges.includes(edge)), [], edges.join("\n"));
const bootstrap = (prefix) =>
  php(`return Application::configure()->withRouting(api: __DIR__.'/../routes/api.php', apiPrefix: '${prefix}')
    ->withMiddleware(function ($middleware) { $middleware->alias(['gate' => Gate::class]); });`);
const laravel = { "composer.json": '{ "require": { "laravel/framework": "^11.0" } }' };
const shop = {
  ...laravel,
  "bootstrap/app.php": bootstrap("api"),
  "routes/api.php": php(`
    Route::prefix('shop')->name('shop.')->middleware('gate:staff')->group(function () {
      Route::apiResource('shelves.jars', Jars::class)->only(['index', 'show'])->shallow();
    });
    Route::post('till', 'Jars@pay')->name('pay');
    Route::get('ping', fn () => 1);`),
  "app/Gate.php": php("class Gate { function handle() {} }"),
  "app/Jars.php": php(
    "class Jars { function index() {} function show() {} function pay() { return route('shop.jars.show'); } }",
  ),
  "app/Jar.php": php(
    `class Jar { function link(string $end = '') { return url('/api/' . implode('/', ['shop/jars', $this->id, trim($end, '/')])); } }`,
  ),
  "tests/JarsTest.php": php(`class JarsTest extends TestCase {
    function testName() { $this->postJson(route('pay')); }
    function testRelative() { $this->actingAs($u)->get('api/shop/shelves/1/jars'); }
    function testBuilt() { $this->get((new Jar)->link()); }
  }`),
};

Deno.test("Laravel: groups, resources, middleware, names and the test client", async () => {
  const { routes, edges } = await wiringOf(shop);
  assert.deepEqual(routes, [
    "GET /api/ping GET ping",
    "GET /api/shop/jars/{jar} Jars.show",
    "GET /api/shop/shelves/{shelf}/jars Jars.index",
    "POST /api/till Jars.pay",
  ]);
  assert.deepEqual(edges.filter((edge) => edge.startsWith("Jars")), [
    "Jars.index call Gate.handle",
    "Jars.pay link Jars.show",
    "Jars.show call Gate.handle",
    "JarsTest.testBuilt call Jars.show",
    "JarsTest.testName call Jars.pay",
    "JarsTest.testRelative call Jars.index",
  ]);
});

Deno.test("Laravel: an update equals a cold index when a prefix or an alias changes", () =>
  assertUpdatesEqualCold(shop, [
    { "bootstrap/app.php": bootstrap("v2") },
    { "bootstrap/app.php": bootstrap("v2").replace("'gate'", "'door'") },
  ]));

Deno.test("Laravel: Eloquent, the container, facades, jobs, events and commands", async () => {
  const { edges, calls } = await wiringOf({
    ...laravel,
    "app/Models.php": php(`use Illuminate\\Database\\Eloquent\\Model;
      class Cheese extends Model {
        function scopeRipe($query) {}
        function getLabelAttribute() {}
        function cave(): BelongsTo { return $this->belongsTo(Cave::class); }
      }
      class Cave extends Model { function air() {} }
      class Tent { function air() {} function turn() {} function note() {} }
      class Churn { function turn() {} function note() {} }`),
    "app/Wiring.php": php(`
      class Diary extends Facade { static function getFacadeAccessor() { return 'diary'; } }
      class DairyProvider extends ServiceProvider {
        public $singletons = ['diary' => Churn::class];
        protected $listen = [Sold::class => [Restock::class]];
      }
      class Sold {}
      class Restock { function handle() {} }
      class Salt { function handle() {} }
      class Sweep extends Command { protected $signature = 'dairy:sweep {--all}'; function handle() {} }`),
    "app/Counter.php": php(`class Counter { function open() {
      $cheese = Cheese::where('a', 1)->ripe()->first();
      $cheese->cave->air();
      app(Churn::class)->turn();
      Diary::note();
      Salt::dispatch();
      event(new Sold);
      Artisan::call('dairy:sweep --all');
    } }`),
  });
  has(calls, ...["Cheese.scopeRipe", "Cave.air", "Churn.turn", "Churn.note"].map((to) => `Counter.open ${to}`));
  has(edges, ...["Salt", "Restock", "Sweep"].map((to) => `Counter.open call ${to}.handle`));
  assert.deepEqual(calls.filter((call) => call.includes("Tent.")), []);
});

Deno.test("Symfony: attribute and YAML routes, names, subscribers and Messenger", async () => {
  const { routes, edges } = await wiringOf({
    "composer.json": '{ "require": { "symfony/framework-bundle": "^7" } }',
    "config/routes.yaml": `controllers:
    resource:
        path: ../src/
        namespace: App
    prefix: /site
about:
    path: /about
    controller: App\\Posts::about
    methods: [GET]
`,
    "src/Posts.php": php(`#[Route('/posts', name: 'posts_')]
      class Posts {
        #[Route('/{id:post}', name: 'show', methods: ['GET'])]
        function show() { $this->events->dispatch(new Seen()); $this->bus->dispatch(new Count()); }
        function about() { return $this->redirectToRoute('posts_show'); }
      }`),
    "src/Events.php": php(`class Seen {} class Count {}
      class Watcher { static function getSubscribedEvents() { return [Seen::class => ['onSeen', 5]]; } function onSeen() {} }
      #[AsMessageHandler] class Counter { function __invoke(Count $count) {} }`),
    "tests/PostsTest.php": php("class PostsTest { function testShow() { $client->request('GET', '/site/posts/1'); } }"),
  });
  assert.deepEqual(routes, ["GET /about Posts.about", "GET /site/posts/{id} Posts.show"]);
  has(edges, "Posts.about link Posts.show", "Posts.show call Watcher.onSeen", "Posts.show call Counter.__invoke");
  has(edges, "PostsTest.testShow call Posts.show");
});

Deno.test("WordPress: a hook runs its callbacks, and a REST route has its handler", async () => {
  const { routes, edges } = await wiringOf({
    "lamp.php": `<?php
function light() {}
class Lamp {
  function hook() { add_filter('lamp_colour', [$this, 'colour']); }
  function colour() {}
}
function draw() { do_action('lamp_lit'); apply_filters('lamp_colour', 1); }
add_action('lamp_lit', 'light');
register_rest_route('lamp/v1', '/(?P<id>\\d+)', ['methods' => WP_REST_Server::READABLE, 'callback' => 'light']);`,
  });
  assert.deepEqual(routes, ["GET /wp-json/lamp/v1/{id:int} light"]);
  has(edges, "draw call light", "draw call Lamp.colour", "lamp.php link light");
});
