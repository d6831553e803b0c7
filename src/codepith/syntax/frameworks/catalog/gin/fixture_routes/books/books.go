package books

import "github.com/gin-gonic/gin"

func Register(router gin.IRoutes) {
	router.GET("/:id", allowed, show) // route GET /api/books/{id} show
	router.Match([]string{"PUT"}, "", show) // route PUT /api/books show
}

func show(c *gin.Context) {}
