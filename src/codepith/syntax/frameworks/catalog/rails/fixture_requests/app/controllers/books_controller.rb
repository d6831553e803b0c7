class BooksController < ApplicationController
  def index; end

  def destroy
    redirect_to books_path # => request BooksController.index
  end
end
