package shop

func TestTotal(t *testing.T) {} //= def test TestTotal
func BenchmarkTotal(b *testing.B) {} //= def test BenchmarkTotal
func TestMain(m *testing.M) {} //= def function TestMain
func Testify() {} //= def function Testify
