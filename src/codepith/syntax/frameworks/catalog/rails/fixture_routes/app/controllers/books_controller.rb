class Overdue < StandardError; end

class BooksController < ApplicationController
  def index; end
  def show; end
  def search; end
  def lend; end
end
