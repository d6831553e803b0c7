package main

import (
	"net/http"

	"github.com/gorilla/mux"
)

func Serve(router *mux.Router) {
	api := router.PathPrefix("/v1").Subrouter()
	// route GET /v1/books/{id} book
	// route PUT /v1/books/{id} book
	api.HandleFunc("/books/{id:[0-9]+}", book).Name("book").Methods(http.MethodGet, http.MethodPut)
}

func book(w http.ResponseWriter, r *http.Request) {}
