const fs = require("fs");
const { join } = require("path");

export const LIMIT = 10; //= def constant LIMIT; text export const LIMIT = 10;
const a = 1, b = 2; //= def constant a; text a = 1; def constant b; text b = 2
let pattern = /function fake() {/, text = `class ${"Fake"} {`; //= def variable pattern; def variable text
export const { left, right: other } = pair; //= def constant left; def constant other

/**
 * Adds up the lines.
 */
export async function total( //= def function total +7; sig export async function total(lines, tax); doc Adds up the lines.
  lines,
  tax,
) {
  const local = () => 1;  //= def function total.local
  function inner() {}  //= def function total.inner
  return { hidden() {} };
}

export const double = (n) => n * 2; //= def function double; sig export const double = (n) =>
const Row = memo(forwardRef((props) => <li>{"}"}</li>)); //= def function Row
const save = debounce(() => { const local = 1; }, 100); //= def function save
const doubled = [1].map((n) => { function inner() {} }); //= def constant doubled; def function doubled.inner
function* ids() {} //= def function ids

const api = { //= def constant api +4
  url: "/",
  get() {}, //= def method api.get; text get() {}
  "put-all": async () => {}, //= def method api.put-all
};

@sealed
export class Cart extends Base { //= def class Cart -1 +8; sig export class Cart extends Base
  static count = 0; //= def field Cart.count; text static count = 0;
  #onClick = () => {}; //= def method Cart.#onClick
  static { const hidden = () => {}; }  //= def function Cart.hidden
  constructor() {} //= def method Cart.constructor
  get size() {} //= def method Cart.size; sig get size()
  @logged
  set size(value) {} //= def method Cart.size -1; sig set size(value)
}

exports.parse = function () {}; //= def function parse; text exports.parse = function () {};
exports.total = total;
module.exports.VERSION = "1"; //= def variable VERSION
module.exports = function create() {}; //= def function create
Cart.prototype.clear = function () {}; //= def method Cart.clear
Cart.from = () => {}; //= def method Cart.from
req.get = req.header = function () {}; //= def method req.get; text req.get; def method req.header
exports.read = exports.load = () => {}; //= def function read; def function load
exports.names = items.map((item) => item.name); //= def variable names
Queue.prototype = { push: function () {} }; //= def extension Queue; def method Queue.push
export default () => {}; //= def function default

(function () {
  var hidden = 1;
  function wrapped() {} //= def function wrapped
})();
app.get("/", () => { function hidden() {} });
for (let i = 0; i < 1; i++) { const hidden = i; }
