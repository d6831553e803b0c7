import { Router } from 'express'
import books from './books'

const v1 = Router()
const routes = [{ path: '/books', router: books }]
routes.forEach((each) => v1.use(each.path, each.router))

export default Router().use(v1)
