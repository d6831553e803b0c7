import { Router } from 'express'
import books from './books'

export default Router().use('/books', books)
