class Shelf
  def link = Rails.application.routes.url_helpers.books_url # => link BooksController.index

  def others(books_path, shop)
    [books_path, shop.books_url]
  end
end
