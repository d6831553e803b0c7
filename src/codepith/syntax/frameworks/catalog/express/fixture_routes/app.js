const express = require('express')
const auth = require('./auth')

const app = express()
app.use(auth)
app.use('/api', auth, require('./api'))
require('./health')(app)

app.get('/', (req, res) => res.send('')) // route GET / inline
app.get('view engine')
cache.get('/books', done)
