package inventory

import (
	"reflect"
	"strings"
	"testing"
	"unsafe"
)

// fill gives every list one entry and every pointer a target, and collects the spans.
func fill(value reflect.Value, path string, spans map[*Span]string, depth int) {
	if span, ok := value.Addr().Interface().(*Span); ok {
		spans[span] = path
		return
	}
	switch kind := value.Kind(); {
	case depth > 8: // A cause has an earlier cause.
	case kind == reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fill(value.Index(0), path, spans, depth+1)
	case kind == reflect.Pointer && value.Type() != reflect.TypeFor[*File]():
		value.Set(reflect.New(value.Type().Elem()))
		fill(value.Elem(), path, spans, depth)
	case kind == reflect.Struct:
		for i := range value.NumField() {
			if field := value.Type().Field(i); field.IsExported() {
				fill(value.Field(i), path+"."+field.Name, spans, depth+1)
			}
		}
	}
}

func filled() (*Inventory, map[*Span]string) {
	inv, spans := &Inventory{}, map[*Span]string{}
	fill(reflect.ValueOf(inv).Elem(), "", spans, 0)
	return inv, spans
}

func TestCloneAndMergeKeepEveryField(t *testing.T) {
	inv, _ := filled()
	merged := &Inventory{}
	merged.Merge(inv.Clone())
	merged.Merge(inv)
	original, clone := reflect.ValueOf(inv).Elem(), reflect.ValueOf(inv.Clone()).Elem()
	for i := range original.NumField() {
		name := original.Type().Field(i).Name
		if clone.Field(i).Len() != 1 || clone.Field(i).Pointer() == original.Field(i).Pointer() {
			t.Errorf("Clone does not copy %s", name)
		}
		if reflect.ValueOf(merged).Elem().Field(i).Len() != 2 {
			t.Errorf("Merge leaves out %s", name)
		}
	}
}

func TestEachSpanVisitsEverySpan(t *testing.T) {
	inv, spans := filled()
	inv.EachSpan(func(span *Span) { delete(spans, span) })
	for _, path := range spans {
		if !strings.HasPrefix(path, ".Observations") { // No reader records one.
			t.Errorf("EachSpan leaves out %s", path)
		}
	}
}

func TestNameStaysSmall(t *testing.T) {
	if size := unsafe.Sizeof(Name{}); size > 48 {
		t.Errorf("a Name has %d bytes, and a run can have millions", size)
	}
}
