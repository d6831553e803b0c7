package main

import "github.com/go-chi/chi/v5"

func main() {
	r := chi.NewRouter()
	r.Route("/books", func(r chi.Router) {
		r.With(paged).Get("/", list) // route GET /books list
		r.Route("/{id:[0-9]+}", book)
	})
	r.Mount("/admin", admin())
}

func book(r chi.Router) {
	r.Group(func(r chi.Router) {
		r.Method("PUT", "/", list) // route PUT /books/{id} list
	})
}

func admin() chi.Router {
	r := chi.NewRouter()
	r.Post("/*", list) // route POST /admin/{path...} list
	return r
}

func list(w http.ResponseWriter, r *http.Request) {}
