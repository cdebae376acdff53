//go:build browser

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// bidi is a connection that speaks WebDriver BiDi: https://www.w3.org/TR/webdriver-bidi/.
type bidi struct {
	socket *websocket.Conn
	lastID atomic.Int64
	// replies has a channel for each command's id, and pages has the *page of each browsing context.
	replies, pages sync.Map
	closed         chan struct{}
}

type bidiMessage struct {
	ID             int64
	Error, Message string
	Result         json.RawMessage
	// Params is an entry of the console, the only event that is subscribed to.
	Params struct {
		Level, Text string
		Source      struct{ Context string }
	}
}

func connectBiDi(url string) (*bidi, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, url+"/session", nil)
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1)
	b := &bidi{socket: socket, closed: make(chan struct{})}
	go b.receive()
	_, err = b.call("session.new", object{"capabilities": object{}})
	if err != nil {
		return nil, err
	}
	_, err = b.call("session.subscribe", object{"events": []string{"log.entryAdded"}})
	return b, err
}

func (b *bidi) receive() {
	defer close(b.closed)
	for {
		var message bidiMessage
		err := wsjson.Read(context.Background(), b.socket, &message)
		if err != nil {
			return
		}
		reply, isReply := b.replies.LoadAndDelete(message.ID)
		if isReply {
			reply.(chan bidiMessage) <- message
		}
		p, isLogged := b.pages.Load(message.Params.Source.Context)
		if isLogged && message.Params.Level == "error" {
			p.(*page).logError(message.Params.Text)
		}
	}
}

func (b *bidi) call(method string, params object) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	id := b.lastID.Add(1)
	reply := make(chan bidiMessage, 1)
	b.replies.Store(id, reply)
	err := wsjson.Write(ctx, b.socket, object{"id": id, "method": method, "params": params})
	if err != nil {
		return nil, err
	}
	select {
	case message := <-reply:
		if message.Error != "" {
			return nil, fmt.Errorf("%s: %s: %s", method, message.Error, message.Message)
		}
		return message.Result, nil
	case <-b.closed:
		return nil, fmt.Errorf("%s: the browser closed the connection", method)
	case <-ctx.Done():
		return nil, fmt.Errorf("%s: %w", method, ctx.Err())
	}
}

// remoteValue is a JavaScript value as BiDi describes it.
type remoteValue struct {
	Type     string
	Value    json.RawMessage
	SharedID string
}

// MarshalJSON gives the value as plain JSON.
func (v remoteValue) MarshalJSON() ([]byte, error) {
	switch v.Type {
	case "string", "number", "boolean":
		return v.Value, nil
	case "array":
		var items []remoteValue
		err := json.Unmarshal(v.Value, &items)
		if err != nil {
			return nil, err
		}
		return json.Marshal(items)
	case "object":
		return objectOfPairs(v.Value)
	}
	return []byte("null"), nil
}

func objectOfPairs(encoded json.RawMessage) ([]byte, error) {
	var pairs [][2]json.RawMessage
	err := json.Unmarshal(encoded, &pairs)
	members := map[string]remoteValue{}
	for _, pair := range pairs {
		var key string
		var value remoteValue
		err = errors.Join(err, json.Unmarshal(pair[0], &key), json.Unmarshal(pair[1], &value))
		members[key] = value
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(members)
}
