#include "ui/diagram/layout/arrangement.h"

#include <QRandomGenerator>
#include <QTest>

using namespace starwright::diagram;

namespace {

struct Drawing : Sketch
{
    int card(const QString &lane, int height = 48)
    {
        boxes.append({.lane = lane, .size = {176, height}, .port = 24});
        return int(boxes.size()) - 1;
    }
    void flow(int from, int to) { edges.append({from, to}); }
    void reference(int dimension, int fact) { edges.append({dimension, fact, EdgeKind::Reference}); }
    int load(int from, int into)
    {
        boxes.append({.lane = boxes[into].lane, .size = {90, 42}, .port = 11, .leadsTo = into});
        const int pill = int(boxes.size()) - 1;
        flow(from, pill);
        flow(pill, into);
        return pill;
    }
};

/// Cards in four lanes. Most edges stay among neighbours, and `wildShare` of them go anywhere, even
/// backwards.
Drawing randomDrawing(quint32 seed, int cards, double wildShare)
{
    QRandomGenerator random(seed);
    Drawing drawing;
    for (int i = 0; i < cards; ++i)
        drawing.card(QString("L%1").arg(i % 4), random.bounded(5) ? 48 : 156);
    for (int to = 0; to < cards; ++to) {
        const bool isWild = random.generateDouble() < wildShare;
        const int from = isWild ? random.bounded(cards) : to - 1 - random.bounded(to % 4 + 1);
        if (from < 0 || (to % 4 == 0 && !isWild))
            continue;
        if (to % 4 == 3)
            drawing.load(from, to);
        else
            drawing.flow(from, to);
        if (to % 12 == 11) {
            drawing.reference(to - 4, to);
            drawing.reference(to - 8, to);
        }
    }
    return drawing;
}

/// What breaks the promises of `arrange`, or nothing.
QString faultOf(const Sketch &sketch, const Arrangement &arranged)
{
    const QList<QRect> &boxes = arranged.boxes;
    for (int a = 0; a < boxes.size(); ++a) {
        for (int b = 0; b < a; ++b) {
            if (boxes[a].intersects(boxes[b]))
                return QString("Boxes %1 and %2 overlap").arg(a).arg(b);
        }
    }
    for (int edge = 0; edge < sketch.edges.size(); ++edge) {
        const QPolygon &route = arranged.routes[edge];
        const QRect &from = boxes[sketch.edges[edge].from];
        const QRect &to = boxes[sketch.edges[edge].to];
        if (!from.contains(route.first() - QPoint(1, 0)) || route.last().x() != to.left()
            || !to.contains(route.last()))
            return QString("Edge %1 misses its ends").arg(edge);
        for (int i = 1; i < route.size(); ++i) {
            const QRect segment = QRect::span(route[i - 1], route[i]);
            if (segment.width() > 1 && segment.height() > 1)
                return QString("Edge %1 slants").arg(edge);
            for (const QRect &box : boxes) {
                if (box.adjusted(1, 0, 0, 0).intersects(segment))
                    return QString("Edge %1 runs through box %2").arg(edge).arg(boxes.indexOf(box));
            }
        }
    }
    return {};
}

} // namespace

class ArrangementTest : public QObject
{
    Q_OBJECT

private slots:
    void lanesFollowTheFlowAndChainsRunStraight()
    {
        Drawing drawing;
        const int table = drawing.card("A");
        const int view = drawing.card("B");
        const int source = drawing.card("C");
        drawing.flow(source, view);
        drawing.load(view, table);

        const Arrangement arranged = arrange(drawing);
        QStringList lanes;
        for (const Lane &lane : arranged.lanes)
            lanes.append(lane.name);
        QCOMPARE(lanes, QStringList({"C", "B", "A"}));
        for (const QPolygon &route : arranged.routes)
            QCOMPARE(route.size(), 2);
        QVERIFY(arranged.boxes[view].left() > arranged.lanes[1].left);
        QVERIFY(arranged.boxes[view].right() < arranged.lanes[1].right);
    }

    void oneSchemaStillReadsFromLeftToRight()
    {
        Drawing drawing;
        const int fact = drawing.card("DWH");
        const int dimension = drawing.card("DWH");
        const int sales = drawing.card("DWH");
        const int customers = drawing.card("DWH");
        drawing.reference(dimension, fact);
        drawing.load(customers, dimension);
        drawing.load(sales, fact);

        const Arrangement arranged = arrange(drawing);
        QCOMPARE(arranged.lanes.size(), 1);
        QCOMPARE(faultOf(drawing, arranged), "");
        for (const Edge &edge : drawing.edges)
            QVERIFY(arranged.boxes[edge.from].right() < arranged.boxes[edge.to].left());
        QVERIFY2(arranged.routes.first().last() != arranged.routes.last().last(),
                 "The arrow hides the crow's foot");
    }

    void tablesLineUpBesideTheTransformationsOfTheirSchema()
    {
        Drawing drawing;
        const int source = drawing.card("STG");
        const int view = drawing.card("DWH");
        const int throughView = drawing.card("DWH");
        const int direct = drawing.card("DWH");
        drawing.flow(source, view);
        drawing.load(view, throughView);
        drawing.load(source, direct);
        const Arrangement arranged = arrange(drawing);
        QCOMPARE(arranged.boxes[direct].left(), arranged.boxes[throughView].left());
    }

    void crossedChainsAreUntangled()
    {
        Drawing drawing;
        for (const char *lane : {"A", "A", "A", "B", "B", "B"})
            drawing.card(lane);
        drawing.flow(0, 5);
        drawing.flow(1, 3);
        drawing.flow(2, 4);
        for (const QPolygon &route : arrange(drawing).routes)
            QCOMPARE(route.size(), 2);
    }

    void satellitesStayNearTheirHubs()
    {
        // Chinook's eleven tables, by those that they refer to.
        const QList<QList<int>> relations = {{1}, {}, {3}, {}, {}, {2}, {5, 10}, {}, {}, {8, 10}, {0, 7, 4}};
        Drawing drawing;
        const auto loaded = [&](int source, const QList<int> &referenced) {
            const int table = drawing.card("DV");
            drawing.load(source, table);
            for (const int each : referenced)
                drawing.reference(each, table);
            return table;
        };
        QList<int> hubs;
        QList<int> satellites;
        for (int source = 0; source < relations.size(); ++source)
            drawing.card("STG");
        for (int source = 0; source < relations.size(); ++source)
            hubs.append(loaded(source, {}));
        for (int source = 0; source < relations.size(); ++source) {
            satellites.append(loaded(source, {hubs[source]}));
            QList<int> linked = {hubs[source]};
            for (const int other : relations[source])
                linked.append(hubs[other]);
            if (linked.size() > 1)
                loaded(source, {loaded(source, linked)});
        }
        const Arrangement arranged = arrange(drawing);
        for (int source = 0; source < relations.size(); ++source) {
            const int apart =
                std::abs(arranged.boxes[hubs[source]].top() - arranged.boxes[satellites[source]].top());
            QVERIFY2(apart < 5 * 72, qPrintable(QString::number(apart)));
        }
    }

    void placedCardKeepsItsPlaceAndOthersMakeWay()
    {
        Drawing drawing;
        const int source = drawing.card("A");
        const int table = drawing.card("C");
        const int stray = drawing.card("B");
        const int other = drawing.card("A");
        drawing.flow(other, stray);
        drawing.load(source, table);
        const Arrangement before = arrange(drawing);

        for (const int under : {source, table, 4}) {
            drawing.boxes[stray].placed = before.boxes[under].topLeft() + QPoint(8, 8);
            const Arrangement after = arrange(drawing);
            QCOMPARE(after.boxes[stray].topLeft(), *drawing.boxes[stray].placed);
            QCOMPARE(faultOf(drawing, after), "");
        }
    }

    void cyclesAndLoopsAreDrawn()
    {
        Drawing drawing;
        for (const char *lane : {"A", "A", "B"})
            drawing.card(lane);
        drawing.flow(0, 1);
        drawing.flow(1, 0);
        drawing.flow(1, 2);
        drawing.flow(2, 2);
        drawing.load(2, 0);
        drawing.load(1, 1);
        QCOMPARE(faultOf(drawing, arrange(drawing)), "");
    }

    void noEdgeRunsThroughACard()
    {
        for (quint32 seed = 1; seed <= 200; ++seed) {
            Drawing drawing = randomDrawing(seed, 30, 0.3);
            if (seed % 2)
                drawing.boxes[seed % 30].placed = QPoint(int(seed * 37 % 900), int(seed * 53 % 500));
            const QString fault = faultOf(drawing, arrange(drawing));
            QVERIFY2(fault.isEmpty(), qPrintable(QString("Seed %1: %2").arg(seed).arg(fault)));
        }
    }

    void aThousandCardsAreArranged()
    {
        const Drawing drawing = randomDrawing(7, 1000, 0.05);
        QCOMPARE(faultOf(drawing, arrange(drawing)), "");
    }
};

QTEST_GUILESS_MAIN(ArrangementTest)
#include "arrangement_test.moc"
