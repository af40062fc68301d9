import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Reading and writing XML. */
class XmlExamples {
    /** Parses an XML file, refusing document types, which could read other files. */
    static Document parseXml(File file)
            throws ParserConfigurationException, SAXException, IOException {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        DocumentBuilder builder = factory.newDocumentBuilder();
        return builder.parse(file);
    }

    /** Prints an attribute and the text of each element with a tag name. */
    static void printBooks(Document document) {
        NodeList nodes = document.getDocumentElement().getElementsByTagName("book");
        for (int i = 0; i < nodes.getLength(); i++) {
            Element book = (Element) nodes.item(i);
            System.out.println(book.getAttribute("id") + ": " + book.getTextContent());
        }
    }

    /** Builds an XML document from a list. */
    static Document buildDocument(List<String> titles) throws ParserConfigurationException {
        Document document = DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();
        Element root = document.createElement("library");
        document.appendChild(root);
        for (int i = 0; i < titles.size(); i++) {
            Element book = document.createElement("book");
            book.setAttribute("id", String.valueOf(i + 1));
            book.setTextContent(titles.get(i));
            root.appendChild(book);
        }
        return document;
    }

    /** Writes an XML document to a file, indented. */
    static void saveXml(Document document, File file) throws TransformerException {
        Transformer transformer = TransformerFactory.newInstance().newTransformer();
        transformer.setOutputProperty(OutputKeys.INDENT, "yes");
        transformer.transform(new DOMSource(document), new StreamResult(file));
    }

    /** Selects nodes with XPath. */
    static List<String> cheapTitles(Document document) throws XPathExpressionException {
        XPath xpath = XPathFactory.newInstance().newXPath();
        NodeList nodes =
            (NodeList) xpath.evaluate("//book[price < 10]/title", document, XPathConstants.NODESET);
        List<String> titles = new ArrayList<>();
        for (int i = 0; i < nodes.getLength(); i++) {
            titles.add(nodes.item(i).getTextContent());
        }
        return titles;
    }

    /** Prints the titles in a large XML file without loading all of it. */
    static void streamTitles(InputStream in) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XMLStreamReader reader = factory.createXMLStreamReader(in);
        try {
            while (reader.hasNext()) {
                reader.next();
                if (reader.isStartElement() && reader.getLocalName().equals("title")) {
                    System.out.println(reader.getElementText());
                }
            }
        } finally {
            reader.close();
        }
    }
}
