package helm

import (
	"strings"
	"text/template/parse"
)

const unsetReason = "it needs a value that the chart's values do not set"

func (e *execution) pipeline(pipe *parse.PipeNode, dot value) value {
	if pipe == nil {
		return nil
	}
	result := e.commands(pipe, dot)
	e.bind(pipe, result, result)
	return result
}

func (e *execution) commands(pipe *parse.PipeNode, dot value) value {
	e.enter()
	defer e.leave()
	var result value
	for i, command := range pipe.Cmds {
		var piped []value
		if i > 0 {
			piped = []value{result}
		}
		result = e.command(command.Args[0], command.Args[1:], piped, dot)
	}
	return result
}

// command evaluates an operand, or calls it with its arguments and then what is piped into it.
func (e *execution) command(head parse.Node, operands []parse.Node, piped []value, dot value) value {
	e.spend(1)
	if function, ok := head.(*parse.IdentifierNode); ok && (function.Ident == "and" || function.Ident == "or") {
		return e.shortCircuit(function.Ident == "or", operands, piped, dot)
	}
	arguments := make([]value, 0, len(operands)+len(piped))
	for _, operand := range operands {
		arguments = append(arguments, e.command(operand, nil, nil, dot))
	}
	arguments = append(arguments, piped...)
	switch head := head.(type) {
	case *parse.IdentifierNode:
		if head.Ident == "required" && len(arguments) == 2 {
			return required(arguments[1], operands)
		}
		return e.call(head.Ident, arguments)
	case *parse.FieldNode:
		return e.fields(dot, head.Ident, arguments)
	case *parse.ChainNode:
		return e.fields(e.command(head.Node, nil, nil, dot), head.Field, arguments)
	case *parse.VariableNode:
		if at := e.variableIndex(head.Ident[0]); at >= 0 {
			return e.fields(e.variables[at].value, head.Ident[1:], arguments)
		}
	case *parse.PipeNode:
		return e.pipeline(head, dot)
	case *parse.DotNode:
		return dot
	case *parse.BoolNode:
		return boolean(head.True)
	case *parse.NumberNode:
		return e.number(head)
	case *parse.StringNode:
		return e.literal(head.Text, int(head.Pos)+1, int(head.Pos)+len(head.Quoted)-1)
	}
	return nil
}

func (e *execution) literal(text string, start, end int) *scalar {
	e.spend(len(e.source.pieces) / 8)
	written := e.source.slice(start, end)
	switch {
	case e.source.text[start:end] == text:
		return &scalar{text: text, pieces: written}
	case len(written) == 0:
		return plainText(text)
	}
	return joinPieces([]piece{{text: text, at: written[0].at}})
}

func (e *execution) number(node *parse.NumberNode) *scalar {
	var native any = node.Float64
	if node.IsInt && (strings.HasPrefix(node.Text, "0x") || !strings.ContainsAny(node.Text, ".eE")) {
		native = int(node.Int64)
	}
	number := e.literal(nativeScalar(native).text, int(node.Pos), int(node.Pos)+len(node.Text))
	number.native = native
	return number
}

func required(v value, operands []parse.Node) value {
	if s, ok := v.(*scalar); v != nil && (!ok || s.text != "") {
		return v
	}
	label := "required"
	if len(operands) == 2 {
		label = operands[1].String()
	}
	return unknown(label, unsetReason)
}

// shortCircuit is "and" or "or". An unknown operand does not matter if a later one decides "and".
func (e *execution) shortCircuit(stopsAt bool, operands []parse.Node, piped []value, dot value) value {
	var last, undecided value
	for i := range len(operands) + len(piped) {
		if i < len(operands) {
			last = e.command(operands[i], nil, nil, dot)
		} else {
			last = piped[0]
		}
		if isWhollyUnknown(last) {
			undecided = last
		} else if isTrue(last) == stopsAt {
			break
		}
	}
	if undecided != nil && (stopsAt || isTrue(last)) {
		return undecided
	}
	return last
}

// fields follows a path such as .Values.kafka.topic. Helm stops at a field of nothing, and here it is unknown.
func (e *execution) fields(v value, names []string, arguments []value) value {
	for i, name := range names {
		switch receiver := v.(type) {
		case dict:
			v = receiver[name].value
		case fileSet:
			v = receiver.call(name, arguments, e.renderer)
		default:
			if why := doubtOf(v); why != nil {
				return why.value()
			}
			if v == nil && i == 0 {
				return nil // Charts rely on this in (.Values.kafka).topic.
			}
			return unknown(strings.Join(names, "."), unsetReason)
		}
	}
	return v
}
