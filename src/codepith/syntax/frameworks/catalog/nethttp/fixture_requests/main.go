package main

import "net/http"

func book(w http.ResponseWriter, r *http.Request) {}

func main() { http.HandleFunc("DELETE /books/{id}", book) }
