# Prints the routes that Action Dispatch draws from config/routes.rb. Run it in the repository.
# The application is not loaded, so whatever else that file names is a stand-in.
require "action_controller"
require "active_support/all"

class StandIn < Module
  def method_missing(*) = self
  def const_missing(_) = self
  def draw(&block) = ROUTES.draw(&block)
  def call(*) = true
  def matches?(*) = true
  def to_ary = []
  def to_s = "stand_in"
  def name = "StandIn"
end

ROUTES = ActionDispatch::Routing::RouteSet.new
ROUTES.draw_paths << Pathname("config/routes")
Rails = StandIn.new
def Object.const_missing(_) = StandIn.new
class ActionDispatch::Routing::Mapper
  def method_missing(*) = nil # A gem's own helper.
end
def require(name)
  super
rescue LoadError # A gem that is not installed.
  false
end
load "config/routes.rb"

def forms(path)
  inner = /\(([^()]*)\)/
  path.match?(inner) ? forms(path.sub(inner, "")) + forms(path.sub(inner, '\1')) : [path]
end

ROUTES.routes.each do |route|
  controller, action = route.defaults.values_at(:controller, :action)
  file = "app/controllers/#{controller}_controller.rb"
  # An action that the file does not define is inherited, only a template, or missing.
  handler = File.exist?(file) ? (File.read(file).match?(/^\s*def #{action}\b/) ? [file, action] : ["*", ""]) : []
  (route.verb.empty? ? ["ANY"] : route.verb.split("|")).product(forms(route.path.spec.to_s.sub(/\(?\.:format\)?$/, ""))) do |row|
    puts (row + handler).join("\t")
  end
end
