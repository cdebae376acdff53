package main

import "testing"

func TestJoinData(t *testing.T) {
	const start = "\x00asm\x01\x00\x00\x00" + "\x01\x02xy"
	const apart = start + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab"
	const joined = start + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c"
	if got, err := joinData([]byte(apart)); err != nil || string(got) != joined {
		t.Errorf("got %q, %v", got, err)
	}
	for what, module := range map[string]string{"cut short": apart[:len(apart)-1], "passive": start + "\x0b\x04\x01\x01\x01a"} {
		if _, err := joinData([]byte(module)); err == nil {
			t.Errorf("a module that is %s was rewritten", what)
		}
	}
}
