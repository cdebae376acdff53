package topicconfig

import (
	"strconv"
	"strings"
)

// wholeProduct multiplies a decimal such as "-1.5" or "2e3" by a factor, exactly. It fails if the result is
// not a whole number. It does without math/big, which would add a twentieth to the page's first download.
func wholeProduct(decimal string, factor int64) (product string, isWhole bool) {
	unsigned, isNegative := strings.CutPrefix(decimal, "-")
	mantissa, exponentText, _ := strings.Cut(unsigned, "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	exponent, _ := strconv.Atoi(exponentText) // It is 0 if there is none.
	digits := []byte(whole + fraction + strings.Repeat("0", exponent))
	var carry int64
	for i := len(digits) - 1; i >= 0; i-- {
		carry += int64(digits[i]-'0') * factor
		digits[i] = '0' + byte(carry%10)
		carry /= 10
	}
	scaled := strconv.FormatInt(carry, 10) + string(digits)
	point := len(scaled) - len(fraction)
	if strings.Trim(scaled[point:], "0") != "" {
		return "", false
	}
	product = strings.TrimLeft(scaled[:point], "0")
	switch {
	case product == "":
		return "0", true
	case isNegative:
		return "-" + product, true
	}
	return product, true
}
