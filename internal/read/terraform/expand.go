package terraform

import "strconv"

// field returns an argument, or the nested blocks of that name as a list of
// objects, as Terraform's JSON has them. It is null if there are neither.
func (s *scope) field(b *block, name string) *value {
	if a, ok := b.arguments[name]; ok {
		return s.valueOf(a)
	}
	var bodies []*value
	for _, nested := range b.blocks {
		if nested.kind == name {
			bodies = append(bodies, s.body(nested))
		} else if nested.kind == "dynamic" && len(nested.labels) == 1 && nested.labels[0] == name {
			return s.dynamic(nested)
		}
	}
	if bodies == nil {
		return newNull()
	}
	return newList(bodies)
}

func (s *scope) body(b *block) *value {
	var keys, items []*value
	for name, a := range b.arguments {
		keys, items = append(keys, newText(name, a.key)), append(items, s.valueOf(a))
	}
	return newObject(keys, items)
}

func (s *scope) dynamic(b *block) *value {
	over := checked(s.field(b, "for_each"), 'c')
	if !over.isKnown() {
		return over
	}
	iterator := b.labels[0]
	if a, ok := b.arguments["iterator"]; ok {
		iterator = a.written().Text
	}
	var bodies []*value
	for i, item := range over.items {
		for _, content := range b.blocks {
			bodies = append(bodies, s.with(iterator, entry(over.key(i), item)).body(content))
		}
	}
	return newList(bodies)
}

// entry is the value of each, and of a dynamic block's iterator.
func entry(key, item *value) *value {
	return &value{kind: object, scope: perItem, keys: entryKeys, items: []*value{key, item}, nested: 2 + key.nested + item.nested}
}

var entryKeys = []*value{{kind: text, text: "key"}, {kind: text, text: "value"}}

// expansion is what count or for_each makes of a block.
type expansion struct {
	repetitions []repetition
	// keys are those of for_each; shape is how a reference sees the repetitions.
	keys  []*value
	shape kind
	// doubt is set if the repetitions are not known. There is then one, to stand for all.
	doubt *value
}

type repetition struct {
	*scope
	// key is the end of the address, as in `["orders"]`.
	key string
}

func (m *instance) expand(b *block) *expansion {
	if m.expansions[b] == nil {
		m.expansions[b] = m.top().repeat(b)
	}
	return m.expansions[b]
}

func (s *scope) repeat(b *block) *expansion {
	e := &expansion{}
	if a, ok := b.arguments["for_each"]; ok {
		over := checked(s.valueOf(a), 'c')
		// A list may be a set here, as Terraform gives both arms of a condition one type.
		if over.isSequence() {
			over = zipmap(s, []*value{over, over})
		}
		if !over.isKnown() {
			return s.doubtful("each", over)
		}
		s.addInstances(len(over.items))
		e.shape, e.keys = object, over.keys
		for i, key := range over.keys {
			s.spend(key.nested)
			e.repetitions = append(e.repetitions, repetition{s.with("each", entry(key, over.items[i])), "[" + strconv.Quote(key.text) + "]"})
		}
	} else if a, ok := b.arguments["count"]; ok {
		written := s.valueOf(a).need(number)
		count, err := strconv.ParseFloat(written.text, 64)
		if !written.isKnown() {
			return s.doubtful("count", written)
		}
		count = min(count, maxInstances+1)
		if err != nil || count < 0 || count != float64(int(count)) {
			return s.doubtful("count", failure("count is not a whole number"))
		}
		s.addInstances(int(count))
		e.shape = list
		for i := range int(count) {
			counter := newObject([]*value{{kind: text, text: "index"}}, []*value{newInt(i)})
			e.repetitions = append(e.repetitions, repetition{s.with("count", counter), "[" + strconv.Itoa(i) + "]"})
		}
	} else {
		s.addInstances(1)
		e.repetitions = []repetition{{scope: s}}
	}
	return e
}

func (s *scope) doubtful(name string, doubt *value) *expansion {
	s.addInstances(1)
	return &expansion{repetitions: []repetition{{scope: s.with(name, doubt)}}, doubt: doubt}
}

// collect returns the value of a reference to the whole block.
func (e *expansion) collect(each func(repetition) *value) *value {
	if e.doubt != nil {
		return e.doubt
	}
	items := make([]*value, len(e.repetitions))
	for i, one := range e.repetitions {
		items[i] = each(one)
	}
	if e.shape == unknown {
		return items[0]
	}
	return newCollection(e.shape, e.keys, items)
}
