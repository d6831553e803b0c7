import { EventEmitter } from "node:events";

const bus = new EventEmitter();

function thank() {}
bus.on("paid", thank);

class Till extends EventEmitter {
  open() {
    this.emit("opened"); // => event Bell.ring, =>? event watch
  }
}

class Bell {
  constructor() {
    new Till().once("opened", this.ring.bind(this));
  }
  ring() {}
}

function watch(till) {
  till.on("opened", () => {});
}

function pay(other) {
  bus.emit("paid"); // => event thank
  other.emit("paid"); // =>? event thank
  bus.emit("refunded");
}
