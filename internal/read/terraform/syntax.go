package terraform

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// block is a block of either syntax, or the whole of a file.
type block struct {
	kind   string
	labels []string
	// at is the block's header.
	at        inventory.Span
	arguments map[string]argument
	blocks    []*block
}

// argument is an expression and its file, which in an override is not its block's.
type argument struct {
	hclsyntax.Expression
	file *inventory.File
	// key is where the argument's name is written.
	key inventory.Span
}

func (a argument) written() inventory.Value {
	at := unquoted(spanOf(a.file, a.Range()))
	return inventory.Value{Text: at.Raw(), Span: at}
}

// literal returns the text of an argument that is a constant scalar, or "".
func (b *block) literal(name string) string {
	e := b.arguments[name].Expression
	if escaped, ok := e.(*escapedTemplate); ok {
		e = escaped.Expression
	}
	if template, ok := e.(*hclsyntax.TemplateExpr); ok && template.IsStringLiteral() {
		e = template.Parts[0]
	}
	if literal, ok := e.(*hclsyntax.LiteralValueExpr); ok {
		return fromCty(literal.Val, func(s string) *value { return newText(s, inventory.Span{}) }).label()
	}
	return ""
}

func spanOf(file *inventory.File, r hcl.Range) inventory.Span {
	end := min(r.End.Byte, len(file.Text))
	return file.Span(min(r.Start.Byte, end), end)
}

// parse reads a file of configuration or of variables.
func parse(file *inventory.File) (*block, *inventory.Unreadable) {
	if len(file.Text) > maxFileBytes || file.Abridged {
		return nil, &inventory.Unreadable{At: file.Span(0, 0), Reason: fmt.Sprintf("it is larger than the limit of %d MiB for Terraform", maxFileBytes>>20)}
	}
	if strings.HasPrefix(strings.TrimSpace(file.Text), "{") {
		return parseJSON(file)
	}
	if reason := tooDeep(file.Text, hclsyntax.LexConfig); reason != "" {
		return nil, &inventory.Unreadable{At: file.Span(0, 0), Reason: reason}
	}
	parsed, problems := hclsyntax.ParseConfig([]byte(file.Text), "", hcl.InitialPos)
	if body, ok := parsed.Body.(*hclsyntax.Body); ok && !problems.HasErrors() {
		return fromBody(body, file), nil
	}
	start := 0
	if subject := problems[0].Subject; subject != nil {
		start = min(subject.Start.Byte, len(strings.TrimRight(file.Text, "\n")))
	}
	// A summary is a fixed phrase. It is the detail that quotes the file.
	return nil, &inventory.Unreadable{At: file.Span(start, start), Reason: "it is not valid Terraform: " + strings.ToLower(problems[0].Summary)}
}

func fromBody(body *hclsyntax.Body, file *inventory.File) *block {
	b := &block{arguments: make(map[string]argument, len(body.Attributes))}
	for name, attribute := range body.Attributes {
		b.arguments[name] = argument{attribute.Expr, file, spanOf(file, attribute.NameRange)}
	}
	for _, nested := range body.Blocks {
		child := fromBody(nested.Body, file)
		child.kind, child.labels, child.at = nested.Type, nested.Labels, spanOf(file, nested.DefRange())
		b.blocks = append(b.blocks, child)
	}
	return b
}

// parseTemplate parses text that starts at an offset of its file, or returns nil.
func parseTemplate(source string, offset int) hclsyntax.Expression {
	return parseWith(hclsyntax.ParseTemplate, hclsyntax.LexTemplate, source, offset)
}

func parseExpression(source string, offset int) hclsyntax.Expression {
	return parseWith(hclsyntax.ParseExpression, hclsyntax.LexExpression, source, offset)
}

// stage is the shape of HCL's parsers and lexers.
type stage[T any] func(source []byte, name string, start hcl.Pos) (T, hcl.Diagnostics)

func parseWith(parser stage[hclsyntax.Expression], lexer stage[hclsyntax.Tokens], source string, offset int) hclsyntax.Expression {
	if tooDeep(source, lexer) != "" {
		return nil
	}
	e, problems := parser([]byte(source), "", hcl.Pos{Line: 1, Column: 1, Byte: offset})
	if problems.HasErrors() {
		return nil
	}
	return e
}

// tooDeep says why source would exhaust the parser's stack, or returns "".
func tooDeep(source string, lexer stage[hclsyntax.Tokens]) string {
	openers := 0
	for _, opener := range "([{!-?*" {
		openers += strings.Count(source, string(opener))
	}
	if openers <= tree.MaxDepth {
		return ""
	}
	// Lexing is slow, and a file that nests too deeply mostly does so from its start.
	const opening = 32 << 10
	if len(source) > opening {
		if reason := tooDeep(source[:opening], lexer); reason != "" {
			return reason
		}
	}
	tokens, _ := lexer([]byte(source), "", hcl.InitialPos)
	var closers []hclsyntax.TokenType
	operators := 0
	for i, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOParen:
			closers = append(closers, hclsyntax.TokenCParen)
		case hclsyntax.TokenOBrack:
			closers = append(closers, hclsyntax.TokenCBrack)
		case hclsyntax.TokenOBrace:
			closers = append(closers, hclsyntax.TokenCBrace)
		case hclsyntax.TokenTemplateControl:
			operators++
			fallthrough
		case hclsyntax.TokenTemplateInterp:
			closers = append(closers, hclsyntax.TokenTemplateSeqEnd)
		case hclsyntax.TokenBang, hclsyntax.TokenQuestion:
			operators++
		case hclsyntax.TokenMinus, hclsyntax.TokenStar:
			if tokens[i+1].Type != hclsyntax.TokenNumberLit { // The last token is the end of the file.
				operators++
			}
		default:
			if last := len(closers) - 1; last >= 0 && closers[last] == token.Type {
				closers = closers[:last]
			}
		}
		if len(closers) > tree.MaxDepth {
			return fmt.Sprintf("it nests deeper than the limit of %d levels", tree.MaxDepth)
		} else if operators > maxOperators {
			return "it has more than the limit of " + prose.Count(maxOperators, "operator")
		}
	}
	return ""
}
