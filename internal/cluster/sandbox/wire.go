package sandbox

import (
	"encoding/binary"
	"errors"
	"io"
	"net"
	"sync"

	"github.com/twmb/franz-go/pkg/kbin"
	"github.com/twmb/franz-go/pkg/kmsg"
)

const (
	sizeLength = 4
	// maxRequestBytes is the default of socket.request.max.bytes.
	maxRequestBytes = 100 << 20
)

var errNotKafka = errors.New("not a Kafka request")

type guardedListener struct {
	net.Listener
	cluster *Cluster
}

func (l *guardedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	<-l.cluster.started
	return &guardedConn{Conn: conn, cluster: l.cluster}, nil
}

// guardedConn is kfake's end of a connection.
type guardedConn struct {
	net.Conn
	cluster *Cluster
	unread  []byte
	// awaited has an awaitedAnswer for each correlation id that needs one.
	awaited sync.Map
}

type awaitedAnswer struct {
	response kmsg.Response
	amend    amendment
}

func (c *guardedConn) Read(buffer []byte) (n int, err error) {
	if len(c.unread) == 0 {
		c.unread, err = c.nextRequest()
		if err != nil {
			return 0, err
		}
	}
	n = copy(buffer, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

// nextRequest returns a whole frame, as the rules leave it.
func (c *guardedConn) nextRequest() ([]byte, error) {
	var size uint32
	if err := binary.Read(c.Conn, binary.BigEndian, &size); err != nil {
		return nil, err
	} else if size > maxRequestBytes {
		return nil, errNotKafka
	}
	frame := make([]byte, sizeLength+size)
	if _, err := io.ReadFull(c.Conn, frame[sizeLength:]); err != nil {
		return nil, err
	}
	reader := kbin.Reader{Src: frame[sizeLength:]}
	key, version, correlation, client := reader.Int16(), reader.Int16(), reader.Int32(), reader.NullableString()
	request := kmsg.RequestForKey(key)
	if request == nil || !reader.Ok() {
		return nil, errNotKafka
	}
	rules := c.cluster.guard(request)
	if rules == nil || client != nil && *client == c.cluster.ownID {
		return sized(frame), nil
	}
	request.SetVersion(version)
	if request.IsFlexible() {
		kmsg.SkipTags(&reader)
	}
	if err := request.ReadFrom(reader.Src); err != nil {
		return nil, err
	}
	if amend := rules(); amend != nil {
		c.awaited.Store(correlation, awaitedAnswer{request.ResponseKind(), amend})
	}
	return sized(request.AppendTo(header(frame, &reader))), nil
}

// Write takes a whole frame, which is how kfake writes them.
func (c *guardedConn) Write(frame []byte) (int, error) {
	reader := kbin.Reader{Src: frame[sizeLength:]}
	found, ok := c.awaited.LoadAndDelete(reader.Int32())
	if !ok {
		return c.Conn.Write(frame)
	}
	answer := found.(awaitedAnswer)
	if answer.response.IsFlexible() {
		kmsg.SkipTags(&reader)
	}
	if err := answer.response.ReadFrom(reader.Src); err != nil {
		return 0, err
	}
	answer.amend(answer.response)
	if _, err := c.Conn.Write(sized(answer.response.AppendTo(header(frame, &reader)))); err != nil {
		return 0, err
	}
	return len(frame), nil
}

// header returns a copy of the part of a frame that has been read.
func header(frame []byte, reader *kbin.Reader) []byte {
	return append([]byte(nil), frame[:len(frame)-len(reader.Src)]...)
}

func sized(frame []byte) []byte {
	binary.BigEndian.PutUint32(frame, uint32(len(frame)-sizeLength))
	return frame
}
