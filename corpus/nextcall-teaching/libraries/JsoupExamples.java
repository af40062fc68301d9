import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.safety.Safelist;
import org.jsoup.select.Elements;

/** Reading and changing HTML with jsoup. */
class JsoupExamples {
    /** Downloads a page and prints its title and links. */
    static void printLinks(String url) throws IOException {
        Document doc = Jsoup.connect(url).userAgent("link-lister").timeout(10_000).get();
        System.out.println(doc.title());
        Elements links = doc.select("a[href]");
        for (Element link : links) {
            System.out.println(link.text() + " -> " + link.absUrl("href"));
        }
    }

    /** Reads the cells of an HTML table, row by row. */
    static List<List<String>> readTable(String html) {
        Document doc = Jsoup.parse(html);
        List<List<String>> rows = new ArrayList<>();
        for (Element row : doc.select("table tr")) {
            rows.add(row.select("th, td").stream().map(Element::text).toList());
        }
        return rows;
    }

    /** Reads the description of a saved page, or else the text of its body. */
    static String readDescription(File file) throws IOException {
        Document doc = Jsoup.parse(file, "UTF-8");
        Element meta = doc.selectFirst("meta[name=description]");
        return meta != null ? meta.attr("content") : doc.body().text();
    }

    /** Removes everything unsafe from HTML that a user wrote. */
    static String sanitize(String html) {
        Safelist safelist = Safelist.basic();
        safelist.addTags("h2", "h3");
        return Jsoup.clean(html, safelist);
    }

    /** Removes the banners of a page, changes its images and adds a paragraph. */
    static String editPage(String html, String note) {
        Document doc = Jsoup.parse(html);
        doc.select(".banner").remove();
        for (Element image : doc.getElementsByTag("img")) {
            image.attr("loading", "lazy");
        }
        doc.body().appendElement("p").addClass("note").text(note);
        return doc.outerHtml();
    }

    /** Submits a search form and reads the headings of the results. */
    static List<String> submitSearch(String url, String query) throws IOException {
        Connection.Response response = Jsoup.connect(url)
            .data("q", query)
            .method(Connection.Method.POST)
            .execute();
        Element results = response.parse().getElementById("results");
        return results == null ? List.of() : results.select("h2").eachText();
    }
}
