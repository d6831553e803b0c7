package main

import "net/http"

type server struct{ mux *http.ServeMux }

type files struct{}

func (files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}

func (s *server) book(w http.ResponseWriter, r *http.Request) {}

func home() http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) {} }

func (s *server) routes() {
	api := http.NewServeMux()
	api.HandleFunc("GET /books/{id}", s.book) // route GET /api/books/{id} server.book
	s.mux.Handle("/api/", http.StripPrefix("/api", logged(api)))
	s.mux.Handle("/files/{name...}", &files{}) // route ANY /files/{name...} files.ServeHTTP
	http.Handle("GET /{$}", home())            // route GET / home
}
