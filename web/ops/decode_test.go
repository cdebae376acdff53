package ops

import (
	"strings"
	"testing"
)

func TestDecodeKeepsHowAFileWasWritten(t *testing.T) {
	for _, test := range []struct{ data, encoding, lineEnds string }{
		{"", "", ""},
		{"é\nb\n", "", "n"},
		{"\xef\xbb\xbfa\r\nb\r\n", "", "b"},
		{"\na\r\nb\rc", "", "nbr"},
		{"\xff\xfea\x00\r\x00\n\x00", "UTF-16LE", "b"},
		{"\x00a\x00b\x00\n", "UTF-16BE", "n"},
		{"\xff\xfe\x00\x00a\x00\x00\x00", "UTF-32LE", ""},
		{"caf\xe9\r", "Windows-1252", "r"},
	} {
		file, err := decodeFile(decodeRequest{Path: "a.txt", Bytes: []byte(test.data)})
		if err != nil || file.Encoding != test.encoding || file.LineEnds != test.lineEnds || strings.Contains(file.Text.Text, "\r") {
			t.Errorf("%q gives %+v, %v", test.data, file, err)
		}
	}
}

func TestEncodeSaysWhetherTheTextFits(t *testing.T) {
	file, err := encodeFile(encodeRequest{Text: "café", Encoding: "Windows-1252"})
	if err != nil || !file.Fits || string(file.Bytes) != "caf\xe9" {
		t.Errorf("café gives %+v, %v", file, err)
	}
	file, err = encodeFile(encodeRequest{Text: "😀", Encoding: "Windows-1252"})
	if err != nil || file.Fits {
		t.Errorf("an emoji gives %+v, %v", file, err)
	}
}
