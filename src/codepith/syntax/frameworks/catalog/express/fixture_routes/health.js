function check(req, res) {}

module.exports = (app) => {
  app.all('/health/:part?', check) // route ANY /health check
  // route ANY /health/{part} check
}
