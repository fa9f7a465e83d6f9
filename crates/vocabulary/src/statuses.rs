//! What a status means, where its words are plain.

use std::{collections::BTreeMap, sync::LazyLock};

use milepost_model::Meaning;

use crate::name::split_words;

/// The keys of the milestones that are recognised, in the order that they usually happen.
pub const USUAL_ORDER: &[&str] = &[
    "order", "confirm", "pay", "allocate", "pick", "packing", "ship", "invoice", "receive",
    "complete",
];

/// Words that add nothing: "Order has been shipped" is "shipped".
const PADDING: &str = "wc order orders sales so po purchase status item line goods is was has been \
    the successfully fully bestellung auftrag commande pedido";

/// Whole phrases, by milestone key or other meaning. Chinese ones are listed without 已 or 订单.
const PHRASES: &[(&str, &str)] = &[
    (
        "order",
        "new,placed,place,ordered,created,create,submitted,submit,booked,entered,open,opened,\
        pending,pending payment,payment pending,unpaid,sale,neu,bestellt,angelegt,erfasst,offen,\
        eingegangen,nouveau,nouvelle,creee,passee,nuevo,creado,realizado,pendiente,novo,criado,\
        pendente,下单,新建,创建,提交,新,下单成功,待付款,待支付,未付款,未支付,等待买家付款,等待付款",
    ),
    (
        "confirm",
        "confirmed,confirm,approved,approve,accepted,acknowledged,bestatigt,freigegeben,\
        confirme,confirmee,validee,confirmado,aprobado,aprovado,确认,审核,审核通过,接单",
    ),
    (
        "pay",
        "paid,pay,payment received,payment accepted,remote payment accepted,payment complete,\
        payment completed,receive payment,bezahlt,zahlung eingegangen,paye,payee,paiement accepte,\
        pagado,pago,pago aceptado,付款,支付,支付成功,付款成功,买家已付款,买家已付款等待卖家发货",
    ),
    (
        "allocate",
        "allocated,allocate,allocation,reserved,stock allocated,stock reserved,zugeteilt,\
        reserviert,alloue,reserve,asignado,reservado,alocado,分配,配货,分配库房,分配仓库",
    ),
    ("pick", "picked,pick,picking,kommissioniert,separado,拣货"),
    (
        "packing",
        "packed,pack,packing,packaged,verpackt,gepackt,emballe,emballee,empacado,embalado,\
        empaquetado,打包,包装,装箱",
    ),
    (
        "ship",
        "shipped,ship,shipping,shipment,dispatched,dispatch,despatched,fulfilled,\
        partially shipped,issue,post issue,versandt,versendet,verschickt,expedie,expediee,enviado,\
        despachado,expedido,发货,出库,配送,出货,发运,部分发货,卖家已发货,卖家已发货等待买家确认",
    ),
    (
        "invoice",
        "invoiced,invoice,billed,invoice sent,send invoice,create invoice,invoice created,\
        fakturiert,berechnet,facture,facturee,facturado,faturado,开票",
    ),
    (
        "receive",
        "received,receive,delivered,deliver,receipt,picked up by customer,geliefert,\
        delivered to buyer,delivered to customer,\
        zugestellt,erhalten,livre,livree,recu,entregado,recibido,entregue,recebido,收货,签收,送达,\
        妥投,确认收货,到货,交付",
    ),
    (
        "cancel",
        "cancelled,canceled,cancel,cancellation,cancelled by customer,canceled by customer,\
        void,voided,rejected,reject,declined,denied,unavailable,refunded,failed,expired,restocked,\
        storniert,abgebrochen,abgelehnt,erstattet,annule,annulee,refuse,rembourse,remboursee,\
        cancelado,anulado,rechazado,reembolsado,rejeitado,取消,作废,拒绝,退款,退款成功,全额退款,交易关闭,\
        交易取消",
    ),
    (
        "closed",
        "completed,complete,closed,close,done,finished,locked,resolved,abgeschlossen,erledigt,\
        termine,terminee,cloture,completado,cerrado,finalizado,concluido,完成,完结,交易成功,交易完成",
    ),
    (
        "ignore",
        "on hold,hold,holded,held,processing,in process,in progress,processing in progress,\
        preparation in progress,preparing,backorder,backordered,back ordered,on backorder,\
        on backorder paid,on backorder not paid,unfulfilled,unshipped,partial,partially fulfilled,\
        partially refunded,authorized,payment error,suspected fraud,fraud,\
        delayed,on the way,partially paid,in transit,out for delivery,payment review,disputed,\
        in bearbeitung,wartend,en cours,en cours de preparation,en proceso,procesando,processando,\
        em processamento,处理中,配货中,运输中,配送中,派送中,未发货,部分退款",
    ),
];
/// How a state of waiting begins.
const WAITING: &str = "awaiting ,waiting ,pending ,ready ,not ,to be ,warten ,en attente,en espera,\
    esperando ,aguardando ,待,等待";

static MEANINGS: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
    PHRASES.iter().flat_map(|&(key, all)| all.split(',').map(move |phrase| (phrase, key))).collect()
});

/// The meaning of a status in plain words. Codes and letters have none.
pub fn status_meaning(status: &str) -> Option<Meaning> {
    // Marketplaces add the latest step, as in "Shipped - Delivered to Buyer".
    let step = |part| phrase_meaning(part).filter(|it| matches!(it, Meaning::Milestone(_)));
    phrase_meaning(status).or_else(|| {
        let (first, latest) = status.split_once(" - ")?;
        step(first).and(step(latest))
    })
}

fn phrase_meaning(status: &str) -> Option<Meaning> {
    let mut words = split_words(status);
    let names_order = words.last().is_some_and(|word| word == "order");
    words.retain(|word| !PADDING.split(' ').any(|padding| padding == word));
    let phrase = words.join(if words.iter().all(|word| word.is_ascii()) { " " } else { "" });
    let phrase =
        phrase.trim_start_matches("订单").trim_start_matches('已').trim_end_matches("订单");
    let is_waiting = || WAITING.split(',').any(|start| phrase.starts_with(start));
    let awaits_payment = ["payment", "paiement", "pago", "pagamento", "zahlung"]
        .iter()
        .any(|word| words.iter().any(|said| said == word));
    let key = match MEANINGS.get(phrase) {
        Some(key) => key,
        None if phrase.is_empty() && names_order => "order",
        None if is_waiting() && awaits_payment => "order",
        None if is_waiting() => "ignore",
        None => return None,
    };
    Some(match key {
        "cancel" => Meaning::Cancel,
        "closed" => Meaning::Closed,
        "ignore" => Meaning::Ignore,
        key => Meaning::Milestone(key.into()),
    })
}

/// Whether a current status says that the row is an offer or a basket, and not yet an order.
pub fn is_quotation(status: &str) -> bool {
    const QUOTATIONS: &str = "quotation,quotation sent,quote,draft,draft order,wc checkout draft,\
        checkout draft,angebot,entwurf,devis,brouillon,presupuesto,borrador,orcamento,报价,报价单,草稿";
    let phrase = split_words(status).join(" ");
    QUOTATIONS.split(',').any(|quotation| quotation == phrase)
}
