package main

import "github.com/labstack/echo/v4"

func book(c echo.Context) error { return nil }

func guard(next echo.HandlerFunc) echo.HandlerFunc { return next }

func main() {
	e := echo.New()
	api := e.Group("/api", guard)
	api.GET("/books/:id", book, guard)                           // route GET /api/books/{id} book
	e.Any("/files/*", func(c echo.Context) error { return nil }) // route ANY /files/{path...} inline
}
