"""A small mixed repository for the search tests."""

CAFE = {
    "src/rewards/early-bird.ts": """
        // Apply a 15% promotional deduction if the customer orders before 9 AM.
        export function calculateEarlyBirdReward(bill: number, hour: number): number {
          return hour < 9 ? bill * 0.85 : bill;
        }
        """,
    "src/menu/espresso.ts": """
        /** Grinds the beans and pulls one shot. */
        export function pullEspressoShot(grams: number): number {
          return grams * 2;
        }
        """,
    "src/numbers.ts": "".join(
        f"export function f{n}(a: number) {{\n  return a + {n};\n}}\n" for n in range(120)
    ),
    "src/chart/Marker.java": """
        public class Marker {
            private int radius;

            public void draw(Canvas canvas) {
                canvas.circle(radius);
            }
        }
        """,
    "risk/margin.go": """
        package risk

        // How far the collateral falls below what the account requires.
        func calculateMarginShortfall(required, collateral float64) float64 {
            return required - collateral
        }
        """,
    "billing/invoice.py": '''
        class Invoice:
            """A bill sent to a customer."""

            def total(self):
                return sum(line.price for line in self.lines)

            def void(self, reason):
                if self.paid:
                    raise ValueError(f"Invoice {self.number} cannot be voided after it has been paid")
                self.reason = reason


        def send_reminder(invoice, mailer):
            """Email the customer about an overdue invoice."""
            mailer.send(invoice.customer, invoice.total())
        ''',
    "billing/tax.py": """
        # 消費税を計算して合計に加える
        def add_tax(amount):
            return amount * 1.1


        # Округление суммы до копеек
        def round_money(amount):
            return round(amount, 2)


        # Calcule la réduction de fidélité
        def loyalty(amount):
            return amount * 0.95
        """,
    "tests/test_invoice.py": """
        def test_reminder_for_overdue_invoice():
            send_reminder(overdue_invoice(), mailer)


        def test_void():
            assert error == "Invoice 7 cannot be voided after it has been paid"
        """,
    "examples/reminder.py": '''
        def remind():
            """Email a reminder about an overdue invoice."""
        ''',
    "docs/README.md": """
        # Cafe

        ## Overdue invoices

        A reminder is emailed for each overdue invoice.
        """,
    "config/printer.json": '{"printer": {"paperWidth": 80}}\n',
    "config/beans.xml": "<beans><zeppelin/></beans>\n",
}


def ranked(project, query, **arguments):
    return [
        hit["name"] or hit["path"]
        for hit in project.call("code_search", query=query, **arguments).data["hits"]
    ]
