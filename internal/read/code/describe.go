package code

import (
	"strings"

	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/support/few"
)

// foreignWords name the other systems that have topics or channels.
var foreignWords = strings.Fields(`redis mqtt stomp simpmessag sns sqs rabbit amqp nats pulsar jms rocketmq socket firebase servicebus
	eventhub dapr zmq nsq gochannel google rospy rclpy`)

// isForeign reports whether a lower-case description is that of another system's client.
func isForeign(description string) bool {
	return few.ContainsAny(description, foreignWords...) && !strings.Contains(description, "kafka")
}

// describe returns, in lower case, the words that say what a receiver is: its names, its type, how it is made, and their imports.
func (r *resolver) describe(e *syntax.Expr) string {
	const maxWords = 40
	var words []string
	var add func(e *syntax.Expr)
	add = func(e *syntax.Expr) {
		if e == nil || len(words) >= maxWords || e.Kind == syntax.String {
			return
		}
		words = append(words, e.Text)
		if e.Kind == syntax.Fallback || e.Kind == syntax.Either {
			for _, item := range e.Items {
				add(item.Value)
			}
		}
		bindings := r.declarationsOf(e)
		if len(bindings) == 0 {
			add(e.Of)
			return
		}
		b := bindings[0]
		add(b.Type)
		if call := callAround(b.Scope); b.Type == nil && b.Position == 1 && call != nil && passesReceiver[call.Text] {
			add(call)
		}
		if b.Type == nil && b.Defines != nil && len(b.Defines.Returns) > 0 {
			add(b.Defines.Returns[0])
		}
		if b.Defines != nil && len(b.Defines.Bases) > 0 {
			add(b.Defines.Bases[0])
		}
		for _, assigned := range b.Values {
			if b.Type == nil {
				add(assigned)
			}
		}
	}
	add(e)
	return strings.ToLower(strings.Join(words, " "))
}

// passesReceiver has the functions that give a lambda their receiver, or an object that stands for it.
var passesReceiver = wordSet("use let also executeInTransaction AddRider")

// callAround returns the call that a lambda is an argument of, or nil.
func callAround(lambda *syntax.Scope) *syntax.Expr {
	if lambda.Literal == nil || lambda.Literal.Parent == nil || lambda.Literal.Parent.Kind != syntax.Call {
		return nil
	}
	return lambda.Literal.Parent
}

// implicitReceiver returns the x of Kotlin's x.apply { }, x.run { } or with(x) { }, or nil.
func implicitReceiver(scope *syntax.Scope) *syntax.Expr {
	switch call := callAround(scope); {
	case call == nil || scope.File.Language != syntax.Kotlin:
	case call.Text == "apply" || call.Text == "run":
		return call.Of
	case call.Text == "with":
		return call.Positional(1)
	}
	return nil
}

// declarationsOf returns the bindings that a name, a member or a call refers to, if they are in the project.
func (r *resolver) declarationsOf(e *syntax.Expr) []*syntax.Binding {
	if e.Kind != syntax.Name && e.Kind != syntax.Member && e.Kind != syntax.Call {
		return nil
	}
	if e.Of == nil {
		return r.bindingsOf(e.Text, e.Scope)
	}
	for _, owner := range r.typesOf(e.Of) {
		if owner.kind == moduleValue {
			return r.imported(r.sourceOf(owner.expr.Scope), owner.expr.Text, e.Text)
		}
		if owner.scope != nil && owner.scope.Kind == syntax.ClassScope {
			return r.membersOf(owner.scope, e.Text)
		}
	}
	return nil
}
