Rails.application.routes.draw do
  root "books#index" # route GET / BooksController.index root
  # route GET /top BooksController.index top
  # route GET /top/{days} BooksController.index top
  get "/top(/:days)" => "books#index", :as => "top"
  post "books/search" # route POST /books/search BooksController.search books_search
  match "old", to: redirect("/"), via: :all # route ANY /old - old

  scope controller: :books, action: :index, format: false do
    get "all/books" # route GET /all/books BooksController.index all_books
  end

  concern :flaggable do
    post :flag # route POST /books/{book_id}/flag BooksController book_flag
  end

  resources :books, only: %i[show], concerns: :flaggable do # route GET /books/{id} BooksController.show book
    member { post :lend } # route POST /books/{id}/lend BooksController.lend lend_book
    collection { delete :destroy } # route DELETE /books BooksController destroy_books
    get :search, on: :collection # route GET /books/search BooksController.search search_books
    resource :cover, only: :destroy # route DELETE /books/{book_id}/cover - book_cover
  end

  namespace :admin, path: nil do
    root "categories#index" # route GET / Admin.CategoriesController admin_root
  end

  resource :data, only: :show # route GET /data DataController data

  namespace :books do
    get :lend # route GET /books/lend BooksController.lend books_lend
  end

  namespace :admin do
    draw :admin
  end
end
