Describe 'Cart' { #= def test Cart +2
    It "starts empty" { Get-Total } #= def test Cart.starts empty
}
