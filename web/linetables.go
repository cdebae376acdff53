package main

import (
	"bytes"
	"encoding/binary"
)

// tableMagic starts the runtime's table of functions. Go changes it whenever the layout changes.
const tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// tableHeader is the runtime's pcHeader. Its last five fields are offsets from its own start.
type tableHeader struct {
	_                                        [len(tableMagic)]byte
	FunctionCount, _, _                      uint64
	Names, Units, Files, PCTables, Functions uint64
}

// functionRecord is the runtime's _func. The offsets of PCDataCount more tables follow it.
type functionRecord struct {
	Entry, Name, Args, DeferReturn    uint32
	StackTable, FileTable, LineTable  uint32
	PCDataCount, Unit, StartLine, IDs uint32
}

// dropLineNumbers zeroes the source positions in a program's memory, which the linker has no flag to leave out.
// Only stack traces use them, and those still name each function. An unknown layout is left as it is.
func dropLineNumbers(memory []byte) error {
	start := bytes.Index(memory, []byte(tableMagic))
	if start < 0 || start != bytes.LastIndex(memory, []byte(tableMagic)) {
		return nil
	}
	table := memory[start:]
	var header tableHeader
	_, err := binary.Decode(table, binary.LittleEndian, &header)
	if err != nil {
		return err
	}
	pcTables := table[header.PCTables:header.Functions]
	functions := table[header.Functions:]

	// Equal tables are shared, so all are cleared, and those that the runtime needs are put back.
	original := bytes.Clone(pcTables)
	clear(table[header.Units:header.Functions])
	keep := func(offset uint32) {
		if offset != 0 {
			copy(pcTables[offset:], firstPCTable(original[offset:]))
		}
	}
	for i := range header.FunctionCount {
		// The index has two 32-bit numbers for each function: its entry and its record's offset.
		encoded := functions[binary.LittleEndian.Uint32(functions[8*i+4:]):]
		var record functionRecord
		size, err := binary.Decode(encoded, binary.LittleEndian, &record)
		if err != nil {
			return err
		}
		keep(record.StackTable)
		for j := range int(record.PCDataCount) {
			keep(binary.LittleEndian.Uint32(encoded[size+4*j:]))
		}
		record.FileTable, record.LineTable, record.Unit, record.StartLine = 0, 0, 0, 0
		_, err = binary.Encode(encoded, binary.LittleEndian, record)
		if err != nil {
			return err
		}
	}
	return nil
}

// firstPCTable returns the pairs of varints that come before the zero that ends a table. Only its first pair can start with zero.
func firstPCTable(tables []byte) []byte {
	end := 0
	for end == 0 || tables[end] != 0 {
		for range 2 {
			_, size := binary.Uvarint(tables[end:])
			end += size
		}
	}
	return tables[:end]
}
