import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { edgesOf } from "./markup.ts";
import { assertUpdatesEqualCold } from "./support.ts";

const SHOP = {
  "prisma/schema.prisma":
    "model User {\n  email String // login\n  posts Post[]\n}\n\nmodel Post {\n  title String\n  @@index([title])\n}\n",
  "users.ts": `import { PrismaClient, type Post } from "@prisma/client";
const prisma = new PrismaClient();
export async function find(title: string) {
  const user = await prisma.user.findFirst({ where: { posts: { some: { title } } } });
  return user.email;
}
export function retitle(post: Post) {
  return prisma.post.update({ data: { title: "" } });
}`,
};

Deno.test("Prisma's models and fields are used by queries and as types", async () => {
  assert.deepEqual(await edgesOf(SHOP, /^(?:find|retitle|User\S*) .* -> (?:User|Post)/), [
    "User.posts type Post -> Post",
    "find call user -> User",
    "find read email -> User.email",
    "find read posts -> User.posts",
    "find read title -> Post.title",
    "retitle call post -> Post",
    "retitle type Post -> Post",
    "retitle write title -> Post.title",
  ]);
  const schema = "prisma/schema.prisma";
  await assertUpdatesEqualCold(SHOP, [
    { [schema]: SHOP[schema].replace("title String", "name String") },
    { [schema]: SHOP[schema].replace("model User", "model Member") },
    { [schema]: null },
  ]);
});

Deno.test("SQL in strings uses the tables of a schema, and prose does not", async () => {
  const edges = await edgesOf({
    "schema.sql": `-- create table ghost (id int);
CREATE TABLE IF NOT EXISTS "pens" (id int, key text, price decimal(4, 2), PRIMARY KEY (id));
create table heads (pen int references pens(id));`,
    "zoo.py": `def count(db):
    """Select one from heads."""
    return db.execute("select count(*) from pens join ghost")
def clear(db):
    db.execute("DELETE FROM Heads")
`,
  });
  assert.deepEqual(edges, ["clear write Heads -> heads", "count read pens -> pens", "heads.pen read pens -> pens"]);
});

Deno.test("an rpc joins its clients to its servers", async () => {
  const edges = await edgesOf({
    "go.mod": "module bells\n",
    "bell.proto": `syntax = "proto3";
message Pull { repeated int32 ropes = 1; }
service Bell { rpc Ring(Pull) returns (stream Pull) {} }`,
    "server.go": `package main
import pb "example.com/bells/pb"
type tower struct{ pb.UnimplementedBellServer }
func (t *tower) Ring() {}
func (t *tower) Rest() {}`,
    "client.py": `import bell_pb2, bell_pb2_grpc
def toll(channel):
    stub = bell_pb2_grpc.BellStub(channel)
    stub.Ring(bell_pb2.Pull())
`,
  });
  assert.deepEqual(edges, [
    "Bell.Ring type Pull -> Pull",
    "toll call Ring -> Bell.Ring",
    "toll type Pull -> Pull",
    "tower.Ring overrides func -> Bell.Ring",
  ]);
});

Deno.test("a GraphQL field joins the operations that select it to its resolver", async () => {
  const edges = await edgesOf({
    "schema.graphql":
      '"""A type Ghost { a: Int }"""\ntype Query { book(id: ID!): Book }\ntype Book { title: String! }\n',
    "server.ts": "export const resolvers = { Query: { book() {} } };",
    "client.ts": "const ONE = gql`query One($id: ID!) { first: book(id: $id) { title } }`;",
  });
  assert.deepEqual(edges, [
    "ONE call book -> Query.book",
    "ONE call title -> Book.title",
    "Query.book type Book -> Book",
    "resolvers.Query.book overrides book -> Query.book",
  ]);
});

Deno.test("a MyBatis mapper's method runs the statement of its name", async () => {
  const edges = await edgesOf({
    "zoo/Pens.java": "package zoo;\npublic interface Pens { int count(); int other(); }",
    "zoo/Pens.xml": `<?xml version="1.0"?>
<mapper namespace="zoo.Pens"><sql id="all">from pens</sql><select id="count">select 1 <include refid="all"/></select></mapper>`,
    "schema.sql": "create table pens (id int);",
  });
  assert.deepEqual(edges, [
    "Pens.count call int -> zoo.Pens.count",
    "zoo.Pens.all read pens -> pens",
    "zoo.Pens.count call all -> zoo.Pens.all",
  ]);
});

Deno.test("an operation is among the callers of a resolver that is a closure", async () => {
  using project = new Project({
    "schema.graphql": "type Query { book: Int }\n",
    "server.js": "module.exports = { Query: { book: async () => 1 } };",
    "one.graphql": "query One { book }\n",
  });
  const { s } = await project.ask("callers", { symbol: "server.js:book" });
  assert.deepEqual(s.map(({ n }) => n), ["One"]);
});
