class BooksController < ApplicationController
  def index; end

  def destroy
    redirect_to books_path # => link BooksController.index
  end
end
