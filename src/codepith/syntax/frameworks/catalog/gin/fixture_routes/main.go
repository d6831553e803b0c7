package main

import (
	"github.com/gin-gonic/gin"
	"shop/books"
)

func main() {
	r := gin.Default()
	v1 := r.Group("/api")
	books.Register(v1.Group("/books").Use(auth))
	r.Any("/files/*name", func(c *gin.Context) {}) // route ANY /files/{name...} inline
}
