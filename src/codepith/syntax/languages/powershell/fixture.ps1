. $PSScriptRoot/tools.ps1

<# Adds up the lines. #>
function Get-Total { #= def function Get-Total +4; sig function Get-Total; doc Adds up the lines.
    param([int[]]$Prices)
    function Round { } #= def function Get-Total.Round
    "function Fake { }"
}

function global:Clear-Cart($Cart) { } #= def function Clear-Cart

class Cart : Basket { #= def class Cart +4
    [int]$Size #= def field Cart.Size
    Cart() { } #= def method Cart.Cart
    [void] Add($Item) { $this.Size += 1 } #= def method Cart.Add
}

enum Mood { #= def enum Mood +2
    Calm #= def member Mood.Calm
}

$carts.ForEach({ Clear-Cart $_ })
Mock Get-Total {}
function Get-Pasted { } #= def function Get-Pasted
