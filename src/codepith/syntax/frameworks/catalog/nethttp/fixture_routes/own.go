package main

import "net/http"

type server struct{ mux *http.ServeMux }

func (s *server) get(path string, handler http.HandlerFunc) { s.mux.HandleFunc("GET /own"+path, handler) }

func (s *server) routes() {
	s.get("/health", s.health) // route GET /own/health server.health
}

func (s *server) health(w http.ResponseWriter, r *http.Request) {}
