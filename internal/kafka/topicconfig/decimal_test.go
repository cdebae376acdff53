package topicconfig

import (
	"math/big"
	"testing"
)

func TestWholeProductAgreesWithExactArithmetic(t *testing.T) {
	for _, decimal := range []string{"0", "-0.0", "7", "-1", "1.5", "0.001", "007", "2e3", "1.25e+2",
		"1.255e2", "99999999999999999999.5e99"} {
		for _, factor := range []int64{1, 1000, 604_800_000, 1 << 40} {
			want, _ := new(big.Rat).SetString(decimal)
			want.Mul(want, big.NewRat(factor, 1))
			got, isWhole := wholeProduct(decimal, factor)
			if isWhole != want.IsInt() || isWhole && got != want.RatString() {
				t.Errorf("%s times %d: got %q, %t; want %s", decimal, factor, got, isWhole, want.RatString())
			}
		}
	}
}
