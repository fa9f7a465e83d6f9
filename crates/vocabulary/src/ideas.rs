//! The words found in column names, grouped by the idea that each stands for.
//!
//! Words are lower case and without accents. Plurals and compounds (`Auftragsnummer`,
//! `ORDERDATE`, `下单时间`) are taken apart by [`crate::name`], so only their parts are listed.

/// A set of ideas, one bit each.
pub type Ideas = u128;

macro_rules! ideas {
    ($($idea:ident: $words:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($idea),* }
        $(pub const $idea: Ideas = 1 << Bit::$idea as u32;)*
        pub const WORDS: &[(Ideas, &str)] = &[$(($idea, $words)),*];
    };
}

ideas! {
    UNKNOWN: ""
    FILLER: "the of to for in a de del la le du des da do der am dim fact tbl raw src header short sd \
        usd eur gbp cny rmb jpy inr brl cad aud chf 的 元 已 人民币"

    ORDER: "order ord ordered so po purchase purchased purchasing bestell bestellung bestellt \
        auftrag commande cde pedido orden encomenda compra 订单 订购 订货 下单 定单 采购 购买 拍下"
    DOCUMENT: "document doc transaction trans txn ticket booking beleg vorgang \
        transaccion transacao 单据 交易 成交 流水 小票 单"
    CASE: "case trace fall 案例"
    PARENT: "parent 主 父"
    LINE: "line lineitem detail position pos posten ligne linea linha 行 明细 子"
    ROW: "row record index idx seq sequence entity history log unnamed 序"
    ITEM: "item 项目 项"
    PRODUCT: "product prod article material part goods merchandise artikel produkt ware produit \
        producto articulo produto artigo 产品 商品 货品 物料 宝贝 存货 货物"
    SKU: "sku asin upc ean gtin isbn barcode plu 条码 条形码"
    VARIANT: "variant variation"
    CUSTOMER: "customer cust client buyer kunde kunden debitor auftraggeber cliente comprador \
        acheteur 客户 顾客 买家"
    USER: "user member account partner dealer distributor reseller 用户 会员"
    EMAIL: "email mail 邮箱"
    VENDOR: "vendor supplier supp seller lieferant fournisseur proveedor fornecedor 供应商 卖家"
    CARRIER: "carrier courier shipper 承运商"
    STATUS: "status statut estatus situacao 状态"
    STATE: "state stage step phase milestone etat estado zustand 阶段 环节 节点"
    EVENT: "event activity action aktivitat ereignis activite evenement actividad evento \
        atividade 事件 活动 操作"
    CURRENT: "current new latest aktuell actuel atual 当前 新"
    CURRENCY: "currency curr ccy wahrung waehrung devise monnaie moneda divisa moeda 币种 货币 币别"

    ID: "id identifier uuid guid"
    CODE: "number num no nr nbr code cd ref reference nummer numero codigo cod referenz \
        referencia sn 号 编号 编码 代码 号码"
    KEY: "sk key 代理键"
    NAME: "name title label bezeichnung nom libelle designation nombre nome 名称 名 标题 姓名 昵称"
    DESCRIPTION: "description desc descr text beschreibung descripcion descricao 描述 说明"

    DATE: "date datetime dt dte datum fecha data 日期"
    TIME: "time at on when uhrzeit zeit heure hora 时间"
    TIMESTAMP: "timestamp ts tstamp zeitstempel zeitpunkt horodatage 时间戳"
    ZONE: "utc gmt local"
    YEAR: "year yr yyyy jahr annee ano anio 年 年份 年度"
    MONTH: "month mon mm period monat mois mes periode periodo 月 月份 月度 期间"
    DAY: "day dd tag jour dia 日"
    CREATED: "created create creation added add placed placement submitted opened erstellt \
        angelegt anlage creacion criacao cree 创建 生成 提交"
    MODIFIED: "modified modify modification updated update upd changed change edited write \
        geandert anderung aktualisiert modificacion actualizacion atualizacao 修改 更新 变更"
    ENTRY: "entry entered recorded loaded load inserted insert etl extract extracted exported \
        export imported import snapshot sync erfasst erfassung 登记 录入 导出 入库"
    LAST: "last letzte derniere ultima 最后 最近"
    ACTUAL: "actual negotiated real ist tatsachlich reelle 实际"
    REQUESTED: "request requested req required require wanted desired need needed wunsch \
        souhaitee demandee solicitada requerida desejada 请求 要求 期望 需求"
    PROMISED: "due promise promised commit committed commitment deadline agreed contractual \
        termin fallig vereinbart convenue acordada 约定 \
        echeance prometida prazo 承诺 应 交期 截止"
    PLANNED: "scheduled schedule planned plan estimated estimate est expected eta etd target \
        projected forecast geplant soll voraussichtlich prevue prevista previsao estimada 预计 计划 预约"
    LIMIT: "limit earliest cutoff 最晚 超时"
    START: "start begin from effective eff beginn debut inicio desde 生效 开始"
    END: "end until thru expiry expiration expire expired exp ende fin fim hasta 失效 过期 到期 结束"
    VALID: "valid validity gultig 有效"
    SECRET: "password passwd pwd passwort kennwort senha contrasena 密码"
    PERSONAL: "birth birthday dob born signup registered registration joined since launch \
        release released hire manufacture 出生 注册 生日"

    CONFIRM: "confirm confirmed confirmation approved approval accepted bestatigt bestatigung \
        freigabe confirmacion aprovacao aprobacion 确认 审核 审批"
    PAY: "pay paid payment financial zahlung bezahlt paiement paye pago pagamento 付款 支付"
    ALLOCATE: "allocate allocated allocation alloc reserved reservation zuteilung 分配 配货 库房"
    PICK: "pick picked picking kommissionierung 拣货"
    PACK: "pack packed packing packaged verpackt verpackung emballage embalaje 打包 包装 装箱"
    SHIP: "ship shipped shipping shipment dispatch dispatched despatch despatched fulfilled \
        fulfillment fulfilment versand versandt warenausgang expedition expedie envoi envio \
        enviado despacho 发货 出库 配送 出货 发运"
    SENT: "sent send issued"
    DELIVERY: "delivery deliver deliv dlv liefer lieferung livraison entrega 交付 交货"
    RECEIVE: "receive received receipt delivered arrival arrived geliefert zustellung \
        zugestellt livre livree reception entregado entregue recepcion recebimento 收货 签收 送达 到货 妥投"
    INVOICE: "invoice invoiced inv bill billed billing rechnung faktura facture facturation \
        factura fatura 发票 开票"
    COMPLETE: "complete completed completion closed close finished finish done abgeschlossen 完成 完结"
    CANCEL: "cancel cancelled canceled cancellation cancelation void voided rejected storno \
        storniert stornierung annulation annule cancelacion cancelado cancelamento 取消 作废 关闭"
    REFUND: "refund refunded return returned erstattung remboursement reembolso devolucion 退款 退货"

    OUTSTANDING: "outstanding remaining pending owed unpaid open backlog"
    EXCEPTION: "backorder backordered hold delay delayed dispute exception failed reminder"
    BUDGET: "budget quota goal"
    REVIEW: "review rating survey feedback"

    QUANTITY: "quantity qty qnty quant units pcs pieces menge anzahl stuck quantite qte cantidad \
        unidades quantidade qtd qtde 数量 件数 量"
    COUNT: "count cnt volume 数"
    AMOUNT: "amount amt value val betrag wert montant valeur importe monto valor 金额 额"
    SALES: "sales sale sold sell selling revenue turnover gmv umsatz verkauf vertrieb vente venta \
        venda receita 销售 销 收入 售"
    TOTAL: "total tot sum gesamt summe 总 合计 总计"
    SUBTOTAL: "subtotal zwischensumme 小计 货款"
    GRAND: "grand"
    NET: "net netto untaxed ht neto liquido discounted 净 不含税 未税 折后"
    GROSS: "gross extended ext bruto brut 折前"
    TAXED: "brutto ttc 含税 价税"
    WITH: "incl including inc with inkl con com"
    WITHOUT: "excl excluding ex without before pre exkl ohne hors sin sem"
    PRICE: "price preis prix precio preco 价格 价"
    UNIT: "unit each per einzel unitaire unitario"
    LIST: "list msrp rrp retail original regular standard compare 原 吊牌"
    COST: "cost cogs kosten cout costo custo 成本"
    DISCOUNT: "discount disc rebate rabatt nachlass remise reduction descuento desconto 折扣 优惠"
    PERCENT: "percent percentage pct perc prozent pourcentage porcentaje"
    RATE: "rate ratio satz taux 率"
    TAX: "tax taxes vat gst mwst ust steuer tva iva impuesto imposto 税"
    FREIGHT: "freight postage fee charge handling insurance fracht frete flete 运费 邮费 费"
    MEASURE: "profit margin weight kg days hours duration lead age stock inventory balance \
        length width height latitude longitude commission points gewinn gewicht poids peso lucro \
        利润 毛利 重量 库存 积分 天数 时长"
    DESCRIPTOR: "type category class group mode method channel source priority flag ind indicator \
        is has by via reason note comment address street city country region zip postal phone \
        segment brand color colour size term tracking url image coupon first previous old prev \
        store shop branch warehouse employee rep person manager company contact \
        quarter week weekday kategorie gruppe art land stadt ort categorie pays ville categoria \
        tipo pais ciudad cidade 类别 类型 分类 品类 方式 渠道 来源 原因 备注 地址 省 市 地区 区域 \
        电话 手机 品牌 人 员 是否 门店 店铺 物流 快递 运单 属性 规格 种类"
}

/// Words and phrases that mean something other than their parts, as `written=meant`.
pub const IDIOMS: &str = "case concept name=case id,concept name=activity,time timestamp=timestamp,\
    lifecycle transition=type,sold to party=customer,sold to=customer,ship to=address,\
    bill to=address,deliver to=address,product line=product category,sub total=subtotal,\
    sous total=subtotal,stock code=product code,stock item=product,increment id=order number,\
    row total=gross line total,num items=quantity,number of items=quantity,\
    no of items=quantity,number of orders=count,num orders=count,no of orders=count,\
    stuck preis=unit price,art nr=article number,art no=article number,商品 明细=note,valid to=expiry date,valid until=expiry date,effective to=expiry date,\
    date to=expiry date,to date=expiry date,goods issue=shipment,goods receipt=receipt,\
    deliver by=due delivery date,ship by=due ship date,need by=required date,\
    required by=required date,to status=new status,from status=previous status,\
    tax excluded=net,tax included=brutto,after discount=net,unit of measure=type,\
    line item=line,order line=line,order lines=line,order item=line,order items=line,\
    order detail=line,order details=line,product uom qty=quantity,item cost=item price,\
    确认 收货=receipt,收货 人=address,总 价=total,总 额=total,单 价=unit price,\
    实付=paid amount,实收=paid amount,应付=total,应收=total,品名=product name,货号=product code,\
    料号=product code,商家 编码=sku,单 号=order number,订单 行=line,子 订单=line,\
    vbeln=sales order number,ebeln=order number,posnr=line number,ebelp=line number,\
    matnr=material number,arktx=material description,maktx=material description,\
    kunnr=customer number,erdat=created date,erzet=created time,audat=order date,\
    aedat=changed date,vdatu=requested date,edatu=scheduled date,kwmeng=order quantity,\
    netwr=net value,netpr=net price,waerk=currency,waers=currency,fkdat=invoice date,\
    wadat ist=actual ship date,wadat=planned ship date,lfdat=planned delivery date";
