import { assert } from "../support/assert.ts";
import { assertUpdatesEqualCold, wiringOf } from "./support.ts";
import { plural, singular } from "../../src/frameworks/inflect.ts";

const Gemfile = 'gem "rails"\n';
const routes = (body) => ({ Gemfile, "config/routes.rb": `Rails.application.routes.draw do\n${body}\nend\n` });
const controller = (name, ...actions) =>
  `class ${name}Controller < ApplicationController\n${actions.map((action) => `  def ${action}; end\n`).join("")}end\n`;
const has = (edges, ...wanted) =>
  assert.deepEqual(wanted.filter((edge) => !edges.includes(edge)), [], edges.join("\n"));

Deno.test("words are inflected both ways", () => {
  for (const pair of ["story stories", "status statuses", "person people", "box boxes", "news news", "shelf shelves"]) {
    const [one, many] = pair.split(" ");
    assert.deepEqual([singular(many), plural(one)], [one, many]);
  }
});

Deno.test("Rails: nested, shallow, singular and drawn routes", async () => {
  const wired = await wiringOf({
    ...routes(`
      root "beds#index"
      concern(:notable) { resources :notes, only: :create }
      resources :beds, only: :index, concerns: :notable do
        resources :plants, only: %i[index show], shallow: true
        post :water, on: :member
      end
      resource :shed, only: :show
      scope "(:locale)" do
        get "almanac(/page/:page)" => "beds#index"
      end
      namespace(:admin) { draw :admin }`),
    "config/routes/admin.rb": 'get "tools/list"\n',
    "app/controllers/beds_controller.rb": controller("Beds", "index", "water"),
    "app/controllers/sheds_controller.rb": controller("Sheds"),
    "app/controllers/admin/tools_controller.rb": controller("Admin::Tools", "list"),
  });
  assert.deepEqual(wired.routes, [
    "GET / BedsController.index",
    "GET /admin/tools/list Admin.ToolsController.list",
    "GET /beds BedsController.index",
    "POST /beds/{bed_id}/notes",
    "GET /beds/{bed_id}/plants",
    "POST /beds/{id}/water BedsController.water",
    "GET /plants/{id}",
    "GET /shed ShedsController",
    "GET /{locale?}/almanac BedsController.index",
    "GET /{locale?}/almanac/page/{page} BedsController.index",
  ]);
});

Deno.test("Devise adds the routes of its model's modules", async () => {
  const wired = await wiringOf({
    ...routes('devise_for :users, skip: :passwords, controllers: { sessions: "gates" }, path_names: { sign_in: "in" }'),
    "app/models/user.rb": "class User < ApplicationRecord\n  devise :database_authenticatable, :recoverable\nend",
    "app/controllers/gates_controller.rb": controller("Gates", "create"),
  });
  assert.deepEqual(wired.routes, [
    "GET /users/in GatesController",
    "POST /users/in GatesController.create",
    "DELETE /users/sign_out GatesController",
  ]);
});

const garden = {
  ...routes("root 'beds#index'\nresources :beds, only: %i[index create show]"),
  "app/controllers/application_controller.rb": `class ApplicationController < ActionController::Base
  before_action :sign_in
  def sign_in; end
end`,
  "app/controllers/beds_controller.rb": `class BedsController < ApplicationController
  skip_before_action :sign_in, only: :index
  before_action :find_bed, only: :show
  def index; end
  def show; end
  def create
    redirect_to bed_path(1)
  end
  def find_bed; end
end`,
  "test/beds_controller_test.rb": `class BedsControllerTest < ActionController::TestCase
  def test_action = get(:show)
  def test_root = get("/")
  def test_name
    post beds_url, params: {}
  end
  def test_visit
    visit beds_path
  end
end`,
};

Deno.test("Rails: tests reach actions, and actions only their own callbacks", async () => {
  const { edges } = await wiringOf(garden);
  assert.deepEqual(edges.filter((edge) => !edge.startsWith("config")), [
    "BedsController.create call ApplicationController.sign_in",
    "BedsController.create link BedsController.show",
    "BedsController.show call ApplicationController.sign_in",
    "BedsController.show call BedsController.find_bed",
    "BedsControllerTest.test_action call BedsController.show",
    "BedsControllerTest.test_name call BedsController.create",
    "BedsControllerTest.test_root call BedsController.index",
    "BedsControllerTest.test_visit call BedsController.index",
  ]);
});

Deno.test("Rails: an update equals a cold index when a route or a callback changes", () =>
  assertUpdatesEqualCold(garden, [
    routes("scope('v2') { resources :beds, only: %i[index create show] }"),
    { "app/controllers/application_controller.rb": "class ApplicationController\n  def sign_in; end\nend" },
  ]));

Deno.test("ActiveRecord: scopes, associations, columns, enums, delegates, callbacks, factories and jobs", async () => {
  const { edges, calls } = await wiringOf({
    Gemfile,
    "db/schema.rb": 'ActiveRecord::Schema.define do\n  create_table "casks" do |t|\n    t.integer "years"\n  end\nend',
    "app/models/cask.rb": `class Cask < ApplicationRecord
  belongs_to :cellar
  scope :matured, -> { where(years: 3..) }
  enum :wood, { oak: 0, ash: 1 }
  delegate :lock, to: :cellar
  before_save :seal
  after_destroy :burn
  def seal; end
  def burn; end
  def taste; end
end`,
    "app/models/cellar.rb": "class Cellar < ApplicationRecord\n  has_many :casks\n  def lock; end\nend",
    "app/models/tea.rb": "class Tea\n  def taste; end\n  def lock; end\n  def perform; end\nend",
    "app/jobs/turn_job.rb": "class TurnJob < ApplicationJob\n  def perform; end\nend",
    "app/models/tour.rb": `class Tour
  def walk
    cask = Cellar.find(1).casks.where(id: 2).matured.first
    cask.taste if cask.oak? && cask.years
    cask.save!
    TurnJob.set(wait: 5).perform_later
  end
end`,
    "test/factories/casks.rb": "FactoryBot.define do\n  factory :cask do\n  end\nend",
    "test/cask_test.rb": "class CaskTest < ActiveSupport::TestCase\n  def test_it\n    create(:cask).taste\n  end\nend",
  });
  has(edges, "Tour.walk call TurnJob.perform", "CaskTest.test_it call cask factory", "cask factory call Cask.seal");
  assert.deepEqual(edges.filter((edge) => edge.startsWith("Tour.walk call Cask")), ["Tour.walk call Cask.seal"]);
  has(calls, "Tour.walk Cellar.casks", "Tour.walk Cask.matured", "Tour.walk Cask.taste", "Tour.walk Cask.oak?");
  has(calls, "Tour.walk casks.years", "Cask.lock Cellar.lock", "CaskTest.test_it Cask.taste");
  assert.deepEqual(calls.filter((call) => call.includes("Tea.")), []);
});

Deno.test("Rails: an instance variable that a concern never sets is not taken for the library's", async () => {
  const { calls } = await wiringOf({
    Gemfile,
    "app/models/bed.rb": "class Bed\n  def newest_plant; end\nend\n",
    "app/controllers/concerns/latest.rb":
      "module Latest\n  extend ActiveSupport::Concern\n  def latest = @bed.newest_plant\nend\n",
  });
  has(calls, "Latest.latest Bed.newest_plant");
});
