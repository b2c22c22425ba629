package api

import (
	"bytes"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sternhalma/sternhalma/internal/archive/record"
	"github.com/sternhalma/sternhalma/internal/fault"
)

const maxFormFields = 20

// formField is a file or a value in a form.
type formField struct {
	name    string
	isFile  bool
	charset string
	content []byte
}

var (
	// curl calls any body a form, so a body is taken for one only if it looks like one.
	encodedForm  = regexp.MustCompile(`^[A-Za-z_]+=[^\r\n>][^\r\n]*$`)
	encodedValue = regexp.MustCompile(`^[\w.~+*-]*%[[:xdigit:]]{2}[\w.~+*%-]*$`)
)

// recordIn returns the record that the body of an import holds: out of its form, and decoded by its charset.
func recordIn(body []byte, contentType string) ([]byte, error) {
	kind, params, _ := mime.ParseMediaType(contentType) // a record is read whatever its type
	fields := []formField{{content: body}}
	var err error
	switch isForm := kind == "application/x-www-form-urlencoded"; {
	case kind == "multipart/form-data" && params["boundary"] != "":
		fields, err = multipartFields(body, params["boundary"])
	case isForm && encodedForm.Match(body):
		fields, err = encodedFields(string(body))
	case isForm && encodedValue.Match(body):
		fields, err = encodedFields("record=" + string(body))
	}
	if err != nil {
		return nil, fault.New(fault.MalformedRequest, "The form is broken or cut short. Send the record as the whole body.")
	}
	field, err := recordField(fields)
	if err != nil {
		return nil, err
	}
	if field.charset == "" {
		field.charset = params["charset"]
	}
	return decodeCharset(field.content, field.charset)
}

func multipartFields(body []byte, boundary string) (fields []formField, err error) {
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for len(fields) <= maxFormFields {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that is cut short gives an error that wraps io.EOF
			break
		} else if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return nil, err
		}
		_, params, _ := mime.ParseMediaType(part.Header.Get("Content-Type"))
		fields = append(fields, formField{name: part.FormName(), isFile: part.FileName() != "", charset: params["charset"], content: content})
	}
	return fields, nil
}

func encodedFields(body string) (fields []formField, err error) {
	form, err := url.ParseQuery(body)
	for name, values := range form {
		for _, value := range values {
			fields = append(fields, formField{name: name, content: []byte(value)})
		}
	}
	return fields, err
}

// recordField picks the form's one field that holds a game. Others, such as a button's, are ignored.
func recordField(fields []formField) (formField, error) {
	if len(fields) > maxFormFields {
		return formField{}, fault.Invalid("record", "a form has at most %d fields", maxFormFields)
	}
	if len(fields) > 1 {
		fields = slices.DeleteFunc(fields, func(f formField) bool {
			return len(f.content) == 0 || !f.isFile && !record.Matters(f.name, string(f.content))
		})
	}
	if len(fields) != 1 {
		return formField{}, fault.Invalid("record", "the form has %d files or fields with moves or tags; "+
			"send one game at a time, with all of it in one file or field", len(fields))
	}
	return fields[0], nil
}

// decodeCharset leaves to package record the charsets that it tells apart, as clients often declare one of those for another.
func decodeCharset(text []byte, charset string) ([]byte, error) {
	e, err := htmlindex.Get(charset)
	if err != nil {
		if charset == "" || utf8.Valid(text) {
			return text, nil
		}
		return nil, fault.Invalid("Content-Type", "the charset %.40q is unknown; send the record in UTF-8", charset)
	}
	if name, _ := htmlindex.Name(e); strings.HasPrefix(name, "utf-") || name == "windows-1252" {
		return text, nil
	}
	text, _, err = transform.Bytes(unicode.BOMOverride(e.NewDecoder()), text)
	return text, err
}
