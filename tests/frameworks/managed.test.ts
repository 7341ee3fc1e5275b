import { assert } from "../support/assert.ts";
import { wiringOf } from "./support.ts";

Deno.test("Spring: mappings, what runs around them, clients, events and beans", async () => {
  const { routes, edges, wired } = await wiringOf({
    "src/main/java/Pens.java": `import org.springframework.web.bind.annotation.*;
@RestController @RequestMapping(Pens.BASE)
class Pens {
    static final String BASE = "/pens";
    Pens(Keeper keeper) {}
    @ModelAttribute void load() {}
    @GetMapping({"/{id}", "/by/{id}"}) String read() { return ""; }
    @RequestMapping(path = "/new", method = RequestMethod.POST) void add(Publisher events) { events.publishEvent(new Added()); }
}
class Change {}
class Added extends Change {}
class Removed extends Change {}
class Keeper {}
@Configuration class Setup {
    @Bean Keeper keeper() { return null; }
    @EventListener void any(Change change) {}
    @EventListener void gone(Removed change) {}
}
@FeignClient(name = "zoo", path = "/pens") interface Remote { @PostMapping("/new") void create(); }
`,
    "src/main/kotlin/Gates.kt":
      '@RestController\nclass Gates {\n    @DeleteMapping(value = ["/gates/*/lock"])\n    fun unlock() {}\n}\n',
    "src/test/java/VisitTest.java":
      'class VisitTest { void sees(MockMvc mvc) { mvc.perform(get("/pens/{id}", 4)); } }\n',
  });
  assert.deepEqual(routes, [
    "DELETE /gates/{_}/lock Gates.unlock",
    "GET /pens/by/{id} Pens.read",
    "POST /pens/new Pens.add",
    "GET /pens/{id} Pens.read",
  ]);
  assert.deepEqual(edges, [
    "Pens.Pens read Setup.keeper",
    "Pens.add call Pens.load",
    "Pens.add call Setup.any",
    "Pens.read call Pens.load",
    "Remote.create call Pens.add",
    "VisitTest.sees call Pens.read",
  ]);
  assert.ok(wired.includes("Setup.gone"));
});

Deno.test("JAX-RS: the application's path, and a client interface", async () => {
  const { routes, edges } = await wiringOf({
    "src/Api.java": `import jakarta.ws.rs.*;
@ApplicationPath("api") class Api extends Application {}
@Path("/pens") class Pens { @GET @Path("{id: \\\\d+}") String read() { return ""; } @POST void add() {} }
@Path("/api/pens") @RegisterRestClient interface Remote { @POST void create(); }
`,
  });
  assert.deepEqual(routes, ["POST /api/pens Pens.add", "GET /api/pens/{id:int} Pens.read"]);
  assert.deepEqual(edges, ["Remote.create call Pens.add"]);
});

Deno.test("ASP.NET: attribute and conventional routes, pages, minimal APIs and MediatR", async () => {
  const { routes, edges } = await wiringOf({
    "Web/Web.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>\n',
    "Web/Controllers.cs": `using MediatR;
[Route("api/[controller]")] public abstract class Api : ControllerBase {}
public class TubsController(IMediator mediator) : Api {
    [HttpPost("{id:int}/fill")] public void Fill(int id) => mediator.Send(new FillTub());
    [NonAction] public void Help() {}
}
public class HomeController : Controller { public void IndexAsync() {} }
public record FillTub : IRequest;
public record DrainTub : IRequest;
public class Plumber : IRequestHandler<FillTub> { public void Handle(FillTub request) {} }
public class Drainer : IRequestHandler<DrainTub> { public void Handle(DrainTub request) {} }
public class Startup {
    void Configure(WebApplication app) {
        var taps = app.MapGroup("/taps").RequireAuthorization();
        taps.MapGet("/{name}", (string name) => name);
    }
}
public class Client { void Go(HttpClient http, int id) => http.PostAsync($"api/tubs/{id}/fill", null); }
`,
    "Web/Pages/Bath/Index.cshtml.cs": "public class IndexModel : PageModel { public void OnGetAsync() {} }\n",
  });
  assert.deepEqual(routes, [
    "GET /Bath IndexModel.OnGetAsync",
    "GET /Bath/Index IndexModel.OnGetAsync",
    "* /Home/Index/{id?} HomeController.IndexAsync",
    "POST /api/Tubs/{id:int}/fill TubsController.Fill",
    "GET /taps/{name} Startup.Configure.GET /{name}",
  ]);
  assert.deepEqual(edges.filter((edge) => edge.includes(" call ")), [
    "Client.Go call TubsController.Fill",
    "TubsController.Fill call Plumber.Handle",
  ]);
});
