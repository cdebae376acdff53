package ops

import (
	"bytes"
	"fmt"

	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/format"
)

type decodeRequest struct {
	Path  string `json:"path"`
	Bytes []byte `json:"bytes"`
}

// decodeFile reads a file in any encoding that the command line does.
func decodeFile(request decodeRequest) (Text, error) {
	file, err := decode.Read(request.Path, bytes.NewReader(request.Bytes), format.MaxBytes)
	if err != nil {
		return Text{}, fmt.Errorf("cannot read %s: %w", request.Path, err)
	}
	return Text{Path: file.Path, Text: file.Text, BOM: file.HadBOM}, nil
}
