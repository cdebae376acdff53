package pattern

import (
	"fmt"
	"slices"
	"testing"
)

func TestIndexOffersEveryMatchAndFewOthers(t *testing.T) {
	names := []string{"", "ab", "SHOP.Orders7_placed", "shop.orders7.plac\u00e9d", "shop.orders7.placed\n", "\u212aelvin", "tmp.orders7.x"}
	for i := range 2000 {
		names = append(names, fmt.Sprintf("shop.orders%d.placed", i))
	}
	all := len(names)
	index := NewIndex(all, func(i int) string { return names[i] })
	index.tried.Store(int64(passesBeforeTable * all))
	for expr, most := range map[string]int{
		`(?!tmp).*[.]carts7[.].*`: 3, `(?!tmp).*[.]orders7[.].*`: 6, `(?i)shop[._-]orders7[._-]placed`: 6, `(?iu)kelvin`: 3,
		`.*(orders17|orders18)\..*`: 225, `(?=.*1234).*`: 5, `.*(?<=777\.)placed`: 10, `.*(123)+.*`: 20, `(?>shop\.orders55)\..*`: 14,
		`(?s).*orders7\.plac.d.?`: 6, `(?!.*123).*`: all, `.*(123)?`: all, `.*(123|).*`: all, `a.`: all, `shop\..*`: all, `.*1.3.*`: all,
	} {
		for _, dialect := range Dialects() {
			p, err := Compile(expr, dialect)
			if err != nil {
				continue
			}
			offered := slices.Collect(index.Candidates(p))
			if !slices.IsSorted(offered) || dialect == Java && len(offered) > most {
				t.Errorf("%s: %d candidates, want at most %d, in order", expr, len(offered), most)
			}
			for i, name := range names {
				matches, _ := p.Matches(name)
				if _, found := slices.BinarySearch(offered, i); matches && !found {
					t.Errorf("%s in %s: %q is not offered", expr, dialect, name)
				}
			}
		}
	}
}

func TestUnmatchedPatternsTryALinearNumberOfNames(t *testing.T) {
	const count = 5000
	index := NewIndex(count, func(i int) string { return fmt.Sprintf("shop.orders%d.placed", i) })
	tried := 0
	for i := range 200 {
		p, err := Compile(fmt.Sprintf(`(?!tmp).*[.]carts%d[.].*`, i), Java)
		if err != nil {
			t.Fatal(err)
		}
		for range index.Candidates(p) {
			tried++
		}
	}
	if tried > passesBeforeTable*count {
		t.Errorf("%d names were tried", tried)
	}
}
