//go:build light

package read

import "github.com/topicvet/topicvet/internal/read/format"

var commandReaders []format.Reader
