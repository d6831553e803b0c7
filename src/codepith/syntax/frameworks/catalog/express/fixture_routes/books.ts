import express from 'express'
import * as controller from './controller'

const router = express.Router()
router
  .route('/:id')
  .get(allowed, controller.show) // route GET /api/books/{id} show
  .delete(controller.remove) // route DELETE /api/books/{id} remove
router.post('/', guarded(controller.add)) // route POST /api/books add

export default router
