import { Component, Input, Pipe, inject } from "@angular/core";

export interface Line { price: number; title: string }
export class Till { total(): number { return 0; } }

@Pipe({ name: "money" })
export class MoneyPipe { transform(cents: number) { return cents; } }

@Component({ selector: "shop-badge", template: `<b>{{ count }}</b>` }) // => use Badge.count
export class Badge {
  @Input() count = 0;
  hidden = false;
}

@Component({ selector: "shop-cart", templateUrl: "./cart.component.html" }) // => render cart.component.html
export class Cart {
  till = inject(Till);
  lines: Line[] = [];
  line?: Line;
  title = "";
  box: unknown;
  empty() {}
}
