package convention

import (
	"maps"
	"slices"
	"strings"
)

// A draft is an unfinished template, for one separator. The fields whose
// meaning shows, such as a version, are peeled off both ends; what is left of
// each name is its body.
type draft struct {
	separator   string
	bodies      [][]string
	front, back string
	specs       map[string]FieldSpec
}

// draftOf returns the template that suits names best if separator divides
// their fields. With no separator, a name is one field.
func draftOf(names []string, separator string) (Spec, bool) {
	d := draft{separator: separator, specs: map[string]FieldSpec{}}
	for _, name := range names {
		fields := strings.Split(name, separator)
		if separator == "" {
			fields = []string{name}
		} else if len(fields) < 2 || slices.Contains(fields, "") {
			continue
		}
		if separator == "." || !strings.Contains(name, ".") {
			d.bodies = append(d.bodies, fields)
		}
	}
	if len(d.bodies) == 0 {
		return Spec{}, false
	}
	for peeled := true; peeled; {
		peeled = slices.ContainsFunc(markers(), d.peel)
	}
	// A body in three environments and two versions is still one choice of words.
	slices.SortFunc(d.bodies, slices.Compare)
	d.bodies = slices.CompactFunc(d.bodies, slices.Equal)
	body := d.words
	if separator == "." {
		body = d.fields
	}
	return Spec{Template: d.front + body() + d.back, Fields: d.specs}, true
}

// peel takes a marker off one end of the names, if enough of them have it there.
func (d *draft) peel(m marker) bool {
	if _, done := d.specs[m.name]; done {
		return false
	}
	end := func(body []string) int {
		if m.last {
			return len(body) - 1
		}
		return 0
	}
	has := func(body []string) bool { return len(body) > 1 && m.words.MatchString(body[end(body)]) }
	count := countWhere(d.bodies, has)
	if count < 2 || count*100 < len(d.bodies)*m.leastPercent {
		return false
	}
	seen := map[string]bool{}
	for i, body := range d.bodies {
		if has(body) {
			seen[body[end(body)]] = true
			d.bodies[i] = slices.Delete(body, end(body), end(body)+1)
		}
	}
	d.specs[m.name] = m.spec(slices.Sorted(maps.Keys(seen)))
	optional := count*4 < len(d.bodies)*3
	if m.last {
		d.back = bracketIf(optional, d.separator+"{"+m.name+"}") + d.back
	} else {
		d.front += bracketIf(optional, "{"+m.name+"}"+d.separator)
	}
	return true
}

func bracketIf(optional bool, part string) string {
	if optional {
		return "[" + part + "]"
	}
	return part
}

// fieldCounts returns the commonest number of fields, widened to its
// neighbours where they are common too.
func (d *draft) fieldCounts() (least, most int) {
	counts := map[int]int{}
	for _, body := range d.bodies {
		counts[len(body)]++
		if counts[len(body)] > counts[least] {
			least = len(body)
		}
	}
	common := func(fields int) bool { return counts[fields] >= 2 && counts[fields]*5 >= len(d.bodies) }
	for most = least; most-least < 2; {
		switch {
		case common(most + 1):
			most++
		case common(least - 1):
			least--
		default:
			return least, most
		}
	}
	return least, most
}

func (d *draft) column(i int) []string {
	var words []string
	for _, body := range d.bodies {
		if i < len(body) {
			words = append(words, body[i])
		}
	}
	return words
}

// fields returns the template of bodies whose fields are divided by dots.
func (d *draft) fields() string {
	least, most := d.fieldCounts()
	d.bodies = slices.DeleteFunc(d.bodies, func(body []string) bool { return len(body) < least || len(body) > most })
	usual := commonestCase(slices.Concat(d.bodies...), letterCases()[0])
	names := make([]string, most)
	for i := range least {
		names[i] = d.nameByWords(d.column(i), i == 0 && least > 1)
	}
	free := plainNames(countWhere(names[:least], func(name string) bool { return name == "" }), most-least)
	var template strings.Builder
	for i, name := range names {
		if name == "" {
			name, free = free[0], free[1:]
			d.describe(name, d.column(i), commonestCase(d.column(i), usual))
		}
		part := "{" + name + "}"
		if i > 0 {
			part = "." + part
		}
		template.WriteString(bracketIf(i >= least, part))
	}
	return template.String()
}

// nameByWords records a field whose words show what it is, and returns its
// name. It returns "" for any other field.
func (d *draft) nameByWords(words []string, first bool) string {
	for _, m := range markers() {
		known := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !m.words.MatchString(word) })
		if _, done := d.specs[m.name]; !done && len(known) >= 2 && len(known)*5 >= len(words)*4 {
			slices.Sort(known)
			d.specs[m.name] = m.spec(slices.Compact(known))
			return m.name
		}
	}
	if only := vocabulary(words); first && len(only) == 1 {
		d.specs["prefix"] = FieldSpec{OneOf: only}
		return "prefix"
	}
	return ""
}

// words returns the template of bodies whose separator also joins the words of
// a field, so that only the first word can be separated from the rest.
func (d *draft) words() string {
	var rests, whole []string
	for _, body := range d.bodies {
		whole = append(whole, strings.Join(body, d.separator))
		if len(body) > 1 {
			rests = append(rests, strings.Join(body[1:], d.separator))
		}
	}
	usual := letterCases()[0]
	if d.separator == "_" {
		usual = letterCases()[1]
	}
	if len(rests)*4 < len(whole)*3 {
		d.describe("name", whole, commonestCase(whole, usual))
		return "{name}"
	}
	d.describe("name", rests, commonestCase(rests, usual))
	first := commonestCase(d.column(0), usual)
	first.pattern, first.description = first.word, "One word."
	d.describe("domain", d.column(0), first)
	return "{domain}" + d.separator + "{name}"
}

// describe records what a field contains. Only a domain gets a vocabulary: new
// entities and events turn up every week.
func (d *draft) describe(name string, words []string, style letterCase) {
	if name == "domain" {
		fitting := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !style.regex.MatchString(word) })
		if known := vocabulary(fitting); known != nil {
			d.specs[name] = FieldSpec{OneOf: known}
			return
		}
	}
	if style.pattern != letterCases()[0].pattern {
		d.specs[name] = FieldSpec{Pattern: style.pattern, Description: style.description}
	}
}
