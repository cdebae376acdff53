package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

var errUnknownLayout = errors.New("cannot pack the engine: this version of Go lays out WebAssembly in a new way")

const (
	headerSize       = 8
	dataSection      = 11
	dataCountSection = 12
	endOfExpression  = 0x0b
	// atConstant starts a segment that is copied to a constant address of memory 0.
	atConstant = "\x00\x41"
)

// joinData rewrites a module's data as one segment, and drops its line
// numbers. Go's linker cuts it into up to 100,000 to leave out zeros, which gzip
// packs far better than the segments' addresses: this saves 170 kB.
func joinData(module []byte) ([]byte, error) {
	in := bytes.NewBuffer(module)
	out := bytes.Clone(in.Next(headerSize))
	for in.Len() > 0 {
		id := in.Next(1)[0]
		section, ok := sized(in)
		if ok && id == dataSection {
			section, ok = oneSegment(bytes.NewBuffer(section))
		}
		if !ok || id == dataCountSection {
			return nil, errUnknownLayout
		}
		out = appendSized(append(out, id), section)
	}
	return out, nil
}

func oneSegment(in *bytes.Buffer) (section []byte, ok bool) {
	count, err := binary.ReadUvarint(in)
	if err != nil {
		return nil, false
	}
	var memory []byte
	for range count {
		kind := string(in.Next(len(atConstant)))
		address, err := binary.ReadUvarint(in)
		if end, _ := in.ReadByte(); kind != atConstant || err != nil || end != endOfExpression {
			return nil, false
		}
		data, ok := sized(in)
		if !ok {
			return nil, false
		}
		memory = append(memory, make([]byte, max(int(address)+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	err = dropLineNumbers(memory)
	const segments, address = 1, 0
	return appendSized(append(append([]byte{segments}, atConstant...), address, endOfExpression), memory), err == nil && in.Len() == 0
}

// sized reads bytes that follow their length.
func sized(in *bytes.Buffer) ([]byte, bool) {
	size, err := binary.ReadUvarint(in)
	data := in.Next(int(size))
	return data, err == nil && len(data) == int(size)
}

func appendSized(out, data []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(data))), data...)
}
